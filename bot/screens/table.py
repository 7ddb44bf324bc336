"""The one public message of a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Verb, a_number, no_payload
from bot.messages.blocks import POST_LIMIT, Button, Buttons, Post, Tone, lines, small
from bot.screens import narration, parts, pings, result, timing
from bot.screens.lobby import lobby_post
from bot.screens.scenes import scene_at
from bot.tables import waiting
from bot.tables.table import Table
from data.records import Ending, Ping, Reason, Status
from engines.record import seed_hash

ASK_RESIGN = Verb("resign?", no_payload)
ASK_END = Verb("end?", no_payload)
TAKE_OVER = Verb("sit", a_number)
CALL_STAND_IN = Verb("hurry", no_payload)
GIVE_TIME = Verb("extend", a_number)  # with the awaited person
GO_ON = Verb("cover", a_number)  # with the awaited seat
LOG = Verb("log", no_payload)
RECORD = Verb("record", no_payload)
REMATCH = Verb("rematch", no_payload)

_LOG = Button("Log", LOG())
_ENDINGS = {
    Ending.CANCELLED: "The host cancelled this table.",
    Ending.DESERTED: "Everyone has left this table.",
    Ending.MODERATED: "A moderator ended this table.",
    Ending.EXPIRED: "This table expired, as nobody played at it for too long.",
}


def table_post(
    table: Table, presenter: AnyPresenter, mentioned: Sequence[Ping] = (), *, pinging: bool = True
) -> Post:
    """`mentioned` are the pings that the message carries, or did when it was posted."""
    # Afterwards a round's line would show who has clicked since, as it named fewer and fewer.
    headlined = [ping for ping in mentioned if pinging or ping.reason is not Reason.ROUND]
    lead = pings.headlines(table, presenter, headlined)
    foot = pings.earlier_mentions(table, mentioned, headlined)
    room = parts.room_beside(lead, foot, limit=POST_LIMIT)
    match table.status:
        case Status.LOBBY:
            post = lobby_post(table, presenter)
        case Status.PLAYING:
            post = _running(table, presenter, room)
        case Status.FINISHED:
            post = _finished(table, presenter, room)
        case Status.CLOSED:
            post = _closed(table, presenter)
    people = [ping.person for ping in mentioned]
    return replace(
        post, text=lines(lead, post.text, foot), address=parts.address_of(table), mentions=people
    )


def _fitted(room: int, paragraphs: Sequence[str], expendable: Sequence[str]) -> str:
    """A table of very long names does without the expendable ones, from the first."""
    kept = list(paragraphs)
    for paragraph in expendable:
        if parts.room_beside(*kept, limit=room) < 0:
            kept.remove(paragraph)
    return lines(*kept)


def _story(log: Sequence[str], room: int, *beside: str) -> str:
    """A blank line ends it, since markdown would quote what follows too."""
    quotation = narration.quoted(log, parts.room_beside(*beside, "\n", limit=room))
    return quotation and f"{quotation}\n"


def _running(table: Table, presenter: AnyPresenter, room: int) -> Post:
    scene = scene_at(table, None)
    view = scene.view
    seats = small(parts.seat_list(table, presenter, scene))
    absences = timing.absences(table, scene)
    above = [f"### {presenter.title} · {presenter.stage(view)}", presenter.position(scene), seats]
    below = [absences, timing.turn_line(table, scene, presenter.task(view)), _seal(table)]
    log = narration.latest(presenter, scene, presenter.log_lines)
    story = _story(log, room, *above, *below)
    moves = presenter.table_buttons(view) if table.awaited else ()
    playing = [
        Button("Play", parts.PLAY(), Tone.MAIN),
        *moves,
        *parts.as_text_button(presenter, scene),
    ]
    others = [
        parts.rules_button(presenter),
        _LOG,
        Button("Resign", ASK_RESIGN()),
        Button("End table", ASK_END()),
    ]
    return Post(
        _fitted(room, [*above, story, *below], [seats, absences]),
        presenter.table_picture(scene),
        [Buttons(playing), Buttons(_ways_on(table, scene)), Buttons(others)],
    )


def _ways_on(table: Table, scene: Scene[Any]) -> list[Button]:
    """For a table that is short of someone."""
    buttons = [
        Button(f"Take over {player.name}'s seat", TAKE_OVER(player.seat))
        for player, seat in zip(scene.players, table.seats, strict=True)
        if seat.resigned
    ]
    if table.awaited and waiting.can_give_time(table):
        buttons.append(Button("Give more time", GIVE_TIME(table.awaited)))
    if waiting.can_call_stand_in(table):
        buttons.append(Button("Call the stand-in", CALL_STAND_IN()))
    if table.to_move is not None and waiting.awaits_vacation(table) and len(table.people) > 1:
        buttons.append(Button("Go on with a stand-in", GO_ON(table.to_move)))
    return buttons


def _finished(table: Table, presenter: AnyPresenter, room: int) -> Post:
    scene = result.credited_scene(table)
    standings, remarks = result.standings(table, presenter, scene), result.remarks(table)
    heading = f"### {presenter.title} · Game over\n**{result.verdict(scene)}**"
    log = narration.latest(presenter, scene_at(table, None), 2)
    story = _story(log, room, heading, standings, remarks, _seal(table))
    return Post(
        _fitted(room, [heading, story, standings, remarks, _seal(table)], [remarks, standings]),
        presenter.table_picture(scene),
        [
            Buttons([Button("Rematch", REMATCH(), Tone.MAIN), Button("Replay", parts.REPLAY())]),
            Buttons([parts.rules_button(presenter), _LOG, Button("Record", RECORD())]),
        ],
    )


def _closed(table: Table, presenter: AnyPresenter) -> Post:
    assert table.ending is not None
    heading = f"### {presenter.title} · {'Game over' if table.moves else 'Table closed'}"
    remarks = "" if table.rating_changes is None else result.remarks(table)
    closing = [
        small(f"`/{table.game_id} start` opens a new one."),
        _seal(table) if table.moves else "",
    ]
    text = _fitted(POST_LIMIT // 2, [heading, _ENDINGS[table.ending], remarks, *closing], [remarks])
    return Post(text, None, [Buttons([_LOG] if table.moves else [])])


def _seal(table: Table) -> str:
    """The hash commits the table to its deals, and the seed that opens it comes only at the end."""
    revealed = None if table.status is Status.PLAYING else f"Seed {table.seed.hex()}"
    return small(lines(revealed, f"Seed's SHA-256 {seed_hash(table.seed)}"))
