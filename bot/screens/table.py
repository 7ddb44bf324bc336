"""The one public message of a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.drawing.canvas import stacked
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import POST_LIMIT, Button, Buttons, Picture, Post, Tone, length, lines
from bot.messages.language import Language
from bot.screens import finish, narration, parts, pings, result, timing
from bot.screens.lobby import lobby_post
from bot.screens.scenes import scene_at
from bot.tables import history, lobby
from bot.tables.table import Table
from data.delivery import Ping
from data.records import Pace, Status
from engines.phrases import Phrase
from engines.thinking import Level

REMATCH = Verb("rematch", no_payload)
OTHER_GAME = Verb("other", no_payload)
NEXT_LEVEL = Verb("harder", no_payload)

_TO_TRY = {Level.NORMAL: Phrase("Next: normal"), Level.HARD: Phrase("Next: hard")}


def table_post(
    table: Table,
    presenter: AnyPresenter,
    mentioned: Sequence[Ping] = (),
    *,
    offers: Sequence[parts.Offer] = (),
) -> Post:
    """Make a table's public message, which begins with the `mentioned` pings."""
    lead = pings.headlines(table, presenter, mentioned, offers)
    if table.status is Status.LOBBY:
        post = lobby_post(table, presenter)
    elif table.status is Status.PLAYING:
        post = _running(table, presenter, lead)
    else:
        post = _over(table, presenter, lead, offers)
    address, people = parts.address_of(table), [ping.person for ping in mentioned]
    return replace(post, text=lines(lead, post.text), address=address, mentions=people)


def round_end_post(table: Table, presenter: AnyPresenter, number: int) -> Post:
    """Make the message that keeps a round's end. In a live game a picture would bury the hands."""
    scene = scene_at(table, None, presenter.say)
    index = max(narration.endings(presenter, scene)[:number], default=None)
    moment = next(iter(narration.moment(presenter, scene, index)), None)  # a game may have none
    words = moment.text if moment else presenter.stage(scene.view)
    if table.pace is Pace.LIVE:
        return Post(words, silent=True)
    return Post(words.partition("\n")[0], moment, silent=True)


def table_in_words(table: Table, presenter: AnyPresenter, seat: int | None) -> str:
    """Put the table's pictures into words, with the hand of this seat."""
    scene = scene_at(table, seat, presenter.say)
    ending = narration.on_the_table(table, presenter, scene)
    moment = None if ending is None else presenter.sum_up(scene.as_at(ending), ending)
    return lines(moment, parts.as_text(table, presenter, scene))


def _running(table: Table, presenter: AnyPresenter, lead: str) -> Post:
    say = presenter.say
    scene = scene_at(table, None, say)
    heading = lines(f"### {presenter.title}", parts.subtitle(table, say))
    turn = timing.turn_line(table, scene, presenter.task(scene.view))
    rest = lines(timing.absences(table, scene), turn)
    story = narration.for_the_table(
        presenter, scene, POST_LIMIT - length(lead + heading + rest) - 4
    )
    picture = parts.with_seats(presenter.picture(scene), presenter, scene)
    buttons = [Button(say("Play"), parts.PLAY(), Tone.MAIN), parts.more_button(say)]
    # Without a blank line, markdown would quote what follows the story too.
    text = lines(heading, story and f"{story}\n", rest)
    return Post(text, _under_moment(table, presenter, scene, picture), [Buttons(buttons)])


def _over(table: Table, presenter: AnyPresenter, lead: str, offers: Sequence[parts.Offer]) -> Post:
    say, picture = presenter.say, None
    if table.status is Status.FINISHED:
        standings = finish.picture(table, presenter)
        picture = _under_moment(table, presenter, scene_at(table, None, say), standings)
    summary = "" if lead else result.summary(table, say)  # a ping gives it too
    text = lines(result.heading(table, presenter), summary, result.remarks(table, say))
    return Post(text, picture, afterwards(table, offers, say))


def _under_moment(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], picture: Picture
) -> Picture:
    above = narration.moment(presenter, scene, narration.on_the_table(table, presenter, scene))
    return stacked(presenter.cloth, [*above, picture])


def afterwards(table: Table, offers: Sequence[parts.Offer], say: Language) -> list[Buttons]:
    if not history.is_over(table):
        return [Buttons([parts.more_button(say)])] if table.moves else []
    harder = lobby.next_level(table)
    again = [
        *([Button(say(_TO_TRY[harder]), NEXT_LEVEL(), Tone.GOOD)] if harder else []),
        Button(say("Rematch"), REMATCH(), Tone.MAIN),
        Button(say("Other game"), OTHER_GAME()),
    ]
    rest = Buttons([*(offer.button(say) for offer in offers), parts.more_button(say)])
    seated_again = table.terms.event and table.pace is Pace.LIVE  # by the event, within minutes
    return [rest] if seated_again else [Buttons(again), rest]
