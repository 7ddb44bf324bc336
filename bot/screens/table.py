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
from engines.phrases import Phrase

REMATCH = Verb("rematch", no_payload)

_LOG_LINES = 3
_ENDINGS = {
    Ending.CANCELLED: Phrase("The host cancelled this table."),
    Ending.DESERTED: Phrase("Everyone has left this table."),
    Ending.MODERATED: Phrase("A moderator ended this table."),
    Ending.EXPIRED: Phrase("This table expired, as nobody played at it for too long."),
    Ending.CALLED_OFF: Phrase("This game has ended, as its tournament was cancelled."),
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
    foot = pings.earlier_mentions(table, mentioned, headlined, presenter.say)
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
    say = presenter.say
    scene = scene_at(table, None, say)
    picture = presenter.picture(scene)
    buttons = [Buttons([Button(say("Play"), parts.PLAY(), Tone.MAIN), parts.more_button(say)])]
    turn = timing.turn_line(table, scene, presenter.task(scene.view))
    absences = timing.absences(table, scene)
    heading = lines(f"### {presenter.title}", parts.caveat(table, say))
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
            lines(heading, say("Some players are away or have resigned: see More."), turn),
            picture,
            buttons,
        )


def _finished(table: Table, presenter: AnyPresenter, lead: str) -> Iterator[Post]:
    say = presenter.say
    scene = result.credited_scene(table, say)
    picture = presenter.picture(scene)
    heading = f"### {presenter.title} · {say('Game over')}\n**{result.verdict(scene)}**"
    again = Button(say("Rematch"), REMATCH(), Tone.MAIN), Button(say("Review"), parts.REVIEW())
    buttons = [Buttons([*again, parts.more_button(say)])]
    remarks = result.remarks(table, say)
    for story in narration.shortenings(narration.recent(presenter, scene_at(table, None, say), 1)):
        yield Post(lines(heading, _paragraph(story), remarks), picture, buttons)
    if lead:  # which names the winner too
        heading = heading.partition("\n")[0]
    yield Post(lines(heading, small(say("Ratings are under More."))), picture, buttons)


def _closed(table: Table, presenter: AnyPresenter) -> Iterator[Post]:
    assert table.ending is not None
    say = presenter.say
    heading = f"### {presenter.title} · {say('Game over') if table.moves else say('Table closed')}"
    closing = small(say("`/{game} start` opens a new one.", game=table.game_id))
    buttons = [Buttons([parts.more_button(say)] if table.moves else [])]
    for remarks in ("" if table.rating_changes is None else result.remarks(table, say), ""):
        yield Post(lines(heading, say(_ENDINGS[table.ending]), remarks, closing), None, buttons)


def _paragraph(quotation: str) -> str:
    """A blank line ends it, since markdown would quote what follows too."""
    return quotation and f"{quotation}\n"
