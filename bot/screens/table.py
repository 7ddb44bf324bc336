"""The one public message of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from bot.drawing.canvas import stacked
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import (
    Button,
    Buttons,
    Picture,
    Post,
    Tone,
    lines,
    small,
)
from bot.messages.language import Language
from bot.messages.markup import without_bold
from bot.screens import finish, moments, narration, parts, phone, pings, result, timing
from bot.screens.lobby import lobby_posts
from bot.screens.scenes import final_scene, scene_at
from bot.tables import history, lobby
from bot.tables.table import Table
from data.delivery import Ping
from data.records import Status
from engines.events import last_index
from engines.phrases import Phrase
from engines.thinking import Level

REMATCH = Verb("rematch", no_payload)
OTHER_GAME = Verb("other", no_payload)
NEXT_LEVEL = Verb("harder", no_payload)

_TO_TRY = {Level.NORMAL: Phrase("Next: normal"), Level.HARD: Phrase("Next: hard")}
_LOG_LINES = 3


def table_post(
    table: Table,
    presenter: AnyPresenter,
    mentioned: Sequence[Ping] = (),
    *,
    offers: Sequence[parts.Offer] = (),
) -> Post:
    """Make a table's public message, which begins with the `mentioned` pings."""
    lead = pings.headlines(table, presenter, mentioned, offers)
    address, people = parts.address_of(table), [ping.person for ping in mentioned]
    posts = (
        replace(post, text=lines(lead, post.text), address=address, mentions=people)
        for post in _from_the_fullest(table, presenter, lead, offers)
    )
    return phone.first_fitting(presenter.tallest, posts)


def table_in_words(table: Table, presenter: AnyPresenter, seat: int | None) -> str:
    """Put the table's pictures into words, with the hand of this seat."""
    scene = scene_at(table, seat, presenter.say)
    ending = moments.on_the_table(table, presenter, scene)
    moment = None if ending is None else presenter.sum_up(scene.as_at(ending), ending)
    return lines(moment, parts.as_text(table, presenter, final_scene(table, seat, presenter.say)))


def _from_the_fullest(
    table: Table, presenter: AnyPresenter, lead: str, offers: Sequence[parts.Offer]
) -> Iterator[Post]:
    match table.status:
        case Status.LOBBY:
            return lobby_posts(table, presenter)
        case Status.PLAYING:
            return _running(table, presenter, lead)
        case Status.FINISHED:
            return _finished(table, presenter, lead, afterwards(table, offers, presenter.say))
        case Status.CLOSED:
            return _closed(table, presenter, lead, afterwards(table, offers, presenter.say))


def _running(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    say = presenter.say
    scene = scene_at(table, None, say)
    buttons = [Buttons([Button(say("Play"), parts.PLAY(), Tone.MAIN), parts.more_button(say)])]
    turn = timing.turn_line(table, scene, presenter.task(scene.view))
    heading = lines(f"### {presenter.title}", parts.subtitle(table, say))
    ending = last_index(scene.view.events, *presenter.endings)
    above = moments.pictures(presenter, scene, moments.on_the_table(table, presenter, scene))
    told = narration.recent(presenter, scene, _LOG_LINES, ending + 1)
    if told and without_bold(told[-1].text) in lead:
        told.pop()
    *stories, _ = narration.shortenings(told)
    absences = [timing.absences(table, scene)]
    absences += [say("Some players are away or have left: see More.")] if absences[0] else []
    for brief in (False, True):
        below = parts.with_seats(presenter.picture(replace(scene, brief=brief)), presenter, scene)
        picture = stacked(presenter.cloth, [*above, below])
        for absent, story in product(absences, stories or [""]):
            yield Post(lines(heading, _paragraph(story), absent, turn), picture, buttons)
    yield Post(lines(heading, absences[-1], turn), picture, buttons)


def _finished(
    table: Table, presenter: AnyPresenter, lead: str, buttons: list[Buttons]
) -> Iterator[Post]:
    scene = scene_at(table, None, presenter.say)
    last = moments.on_the_table(table, presenter, scene)
    for words, pictures in finales(table, presenter, scene, last, verdict=not lead):
        heading = f"### {presenter.title} · {presenter.say('Game over')}"
        yield Post(lines(heading, words), stacked(presenter.cloth, pictures), buttons)


def finales(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], moment: int | None, *, verdict: bool
) -> Iterator[tuple[str, list[Picture]]]:
    """Yield ever shorter words and pictures for a game that has been played out."""
    say = presenter.say
    winner = f"**{result.verdict(table, say)}**" if verdict else ""
    remarks, elsewhere = result.remarks(table, say), small(say("Ratings are under More."))
    listed, in_a_row = finish.places(table, presenter)
    standings = finish.picture(table, presenter)
    for brief in (False, True):
        above = moments.pictures(presenter, replace(scene, brief=brief), moment)
        for words in ((listed, remarks), (in_a_row, remarks), (in_a_row, remarks and elsewhere)):
            yield lines(winner, *words), [*above, standings]
    pictures = [*above, finish.picture(table, presenter, brief=True)]
    for places, rest in ((listed, remarks), (in_a_row, remarks), (in_a_row, "")):
        yield lines(winner, places, rest), pictures
    yield in_a_row, pictures


def _closed(
    table: Table, presenter: AnyPresenter, lead: str, buttons: list[Buttons]
) -> Iterator[Post]:
    say, begun = presenter.say, bool(table.moves or table.result)
    heading = f"### {presenter.title} · {say('Game over') if begun else say('Table closed')}"
    ending = "" if lead else result.ending(table, say)  # a ping gives it too
    if table.result:
        text = lines(heading, f"**{result.verdict(table, say)}**", ending)
    else:
        closing = small(say("`/{game} start` opens a new one.", game=table.game_id))
        text = lines(heading, ending, closing)
    for remarks in (result.remarks(table, say), ""):
        yield Post(lines(text, remarks), None, buttons if begun else [])


def afterwards(table: Table, offers: Sequence[parts.Offer], say: Language) -> list[Buttons]:
    harder = lobby.next_level(table)
    again = [
        *([Button(say(_TO_TRY[harder]), NEXT_LEVEL(), Tone.GOOD)] if harder else []),
        Button(say("Rematch"), REMATCH(), Tone.MAIN),
        Button(say("Other game"), OTHER_GAME()),
        *(offer.button(say) for offer in offers),
    ]
    return [Buttons([*(again if history.is_over(table) else ()), parts.more_button(say)])]


def _paragraph(quotation: str) -> str:
    """End a quotation with a blank line, or markdown would quote what follows too."""
    return quotation and f"{quotation}\n"
