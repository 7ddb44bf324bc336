"""The one public message of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import POST_LIMIT, Button, Buttons, Post, Tone, length, lines, small
from bot.messages.markup import without_bold
from bot.screens import narration, parts, phone, pings, result, timing
from bot.screens.lobby import lobby_posts
from bot.screens.scenes import scene_at
from bot.tables import history
from bot.tables.table import Table
from data.records import Ending, Ping, Reason, Status

REMATCH = Verb("rematch", no_payload)

_LOG_LINES = 3
_ENDINGS = {
    Ending.CANCELLED: "The host cancelled this table.",
    Ending.DESERTED: "Everyone has left this table.",
    Ending.MODERATED: "A moderator ended this table.",
    Ending.EXPIRED: "This table expired, as nobody played at it for too long.",
    Ending.CALLED_OFF: "This game has ended, as its tournament was cancelled.",
    Ending.LOST: history.LOST,
}


def table_post(
    table: Table,
    presenter: AnyPresenter,
    mentioned: Sequence[Ping] = (),
    *,
    pinging: bool = True,
    brief: bool = False,
) -> Post:
    """`mentioned` are the pings that the message carries, or did when it was posted."""
    # Afterwards a round's line would show who has clicked since, as it named fewer and fewer.
    headlined = [ping for ping in mentioned if pinging or ping.reason is not Reason.ROUND]
    lead = pings.headlines(table, presenter, headlined)
    foot = pings.earlier_mentions(table, mentioned, headlined)
    address, people = parts.address_of(table), [ping.person for ping in mentioned]
    posts = [
        replace(post, text=lines(lead, post.text, foot), address=address, mentions=people)
        for post in _from_the_fullest(table, presenter, lead)
    ]
    allowed = [] if brief else [post for post in posts if length(post.text) <= POST_LIMIT]
    return phone.first_fitting(presenter.tallest, allowed or posts[-1:])


def _from_the_fullest(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    match table.status:
        case Status.LOBBY:
            return lobby_posts(table, presenter)
        case Status.PLAYING:
            return _running(table, presenter, lead)
        case Status.FINISHED:
            return _finished(table, presenter, lead)
        case Status.CLOSED:
            return _closed(table, presenter)


def _running(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    scene = scene_at(table, None)
    picture = presenter.picture(scene)
    buttons = [Buttons([Button("Play", parts.PLAY(), Tone.MAIN), parts.MORE_BUTTON])]
    turn = timing.turn_line(table, scene, presenter.task(scene.view))
    absences, heading = (
        timing.absences(table, scene),
        lines(f"### {presenter.title}", parts.caveat(table)),
    )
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
        yield Post(lines(heading, timing.SOME_ABSENT, turn), picture, buttons)


def _finished(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    scene = result.credited_scene(table)
    picture = presenter.picture(scene)
    heading = f"### {presenter.title} · Game over\n**{result.verdict(scene)}**"
    again = Button("Rematch", REMATCH(), Tone.MAIN), Button("Review", parts.REVIEW())
    buttons = [Buttons([*again, parts.MORE_BUTTON])]
    remarks = result.remarks(table)
    for story in narration.shortenings(narration.recent(presenter, scene_at(table, None), 1)):
        yield Post(lines(heading, _paragraph(story), remarks), picture, buttons)
    if lead:  # which names the winner too
        heading = heading.partition("\n")[0]
    yield Post(lines(heading, small("Ratings are under More.")), picture, buttons)


def _closed(table: Table, presenter: AnyPresenter) -> Iterator[Post]:
    assert table.ending is not None
    heading = f"### {presenter.title} · {'Game over' if table.moves else 'Table closed'}"
    closing = small(f"`/{table.game_id} start` opens a new one.")
    buttons = [Buttons([parts.MORE_BUTTON] if table.moves else [])]
    for remarks in ("" if table.rating_changes is None else result.remarks(table), ""):
        yield Post(lines(heading, _ENDINGS[table.ending], remarks, closing), None, buttons)


def _paragraph(quotation: str) -> str:
    """A blank line ends it, since markdown would quote what follows too."""
    return quotation and f"{quotation}\n"
