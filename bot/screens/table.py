"""The one public message of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import POST_LIMIT, Button, Buttons, Post, Tone, length, lines, small
from bot.messages.language import Language
from bot.messages.markup import without_bold
from bot.screens import narration, parts, phone, pings, result, timing
from bot.screens.lobby import lobby_posts
from bot.screens.scenes import final_scene, scene_at
from bot.tables import history
from bot.tables.notifications import standing
from bot.tables.table import Table
from data.records import Ping, Status

REMATCH = Verb("rematch", no_payload)

_LOG_LINES = 3


def table_post(
    table: Table,
    presenter: AnyPresenter,
    mentioned: Sequence[Ping] = (),
    *,
    brief: bool = False,
    offers: Sequence[parts.Offer] = (),
) -> Post:
    """Make a table's public message, which begins with the `mentioned` pings that still stand."""
    mentioned = standing(table, mentioned)
    lead = pings.headlines(table, presenter, mentioned, offers)
    address, people = parts.address_of(table), [ping.person for ping in mentioned]
    posts = [
        replace(post, text=lines(lead, post.text), address=address, mentions=people)
        for post in _from_the_fullest(table, presenter, lead, offers)
    ]
    allowed = [] if brief else [post for post in posts if length(post.text) <= POST_LIMIT]
    return phone.first_fitting(presenter.tallest, allowed or posts[-1:])


def _from_the_fullest(
    table: Table, presenter: AnyPresenter, lead: str, offers: Sequence[parts.Offer]
) -> Iterator[Post]:
    match table.status:
        case Status.LOBBY:
            return lobby_posts(table, presenter)
        case Status.PLAYING:
            return _running(table, presenter, lead)
        case Status.FINISHED:
            return _finished(table, presenter, lead, _afterwards(table, offers, presenter.say))
        case Status.CLOSED:
            return _closed(table, presenter, lead, _afterwards(table, offers, presenter.say))


def _running(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    say = presenter.say
    scene = scene_at(table, None, say)
    picture = presenter.picture(scene)
    buttons = [Buttons([Button(say("Play"), parts.PLAY(), Tone.MAIN), parts.more_button(say)])]
    turn = timing.turn_line(table, scene, presenter.task(scene.view))
    absences = timing.absences(table, scene)
    heading = lines(f"### {presenter.title}", parts.subtitle(table, say))
    a_round_ago = len(scene.view.events) - 4 * len(scene.players)
    told = [
        line
        for line in narration.recent(presenter, scene, _LOG_LINES, max(0, a_round_ago))
        if without_bold(line.text.partition("\n")[0]) not in lead
    ]
    for story in narration.shortenings(told):
        text = lines(heading, _paragraph(story), absences, turn)
        yield Post(text, picture, buttons)
    if absences:
        yield Post(
            lines(heading, say("Some players are away or have left: see More."), turn),
            picture,
            buttons,
        )


def _finished(
    table: Table, presenter: AnyPresenter, lead: str, buttons: list[Buttons]
) -> Iterator[Post]:
    say = presenter.say
    picture = presenter.picture(final_scene(table, None, say))
    heading = f"### {presenter.title} · {say('Game over')}\n**{result.verdict(table, say)}**"
    remarks = result.remarks(table, say)
    for story in narration.shortenings(narration.recent(presenter, scene_at(table, None, say), 1)):
        yield Post(lines(heading, _paragraph(story), remarks), picture, buttons)
    if lead:  # which names the winner too
        heading = heading.partition("\n")[0]
    yield Post(lines(heading, small(say("Ratings are under More."))), picture, buttons)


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


def _afterwards(table: Table, offers: Sequence[parts.Offer], say: Language) -> list[Buttons]:
    again = Button(say("Rematch"), REMATCH(), Tone.MAIN), *(offer.button(say) for offer in offers)
    return [Buttons([*(again if history.is_over(table) else ()), parts.more_button(say)])]


def _paragraph(quotation: str) -> str:
    """End a quotation with a blank line, or markdown would quote what follows too."""
    return quotation and f"{quotation}\n"
