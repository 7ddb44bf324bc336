"""The one public message of a table."""

from collections.abc import Sequence
from typing import Any

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Verb, a_number, no_payload
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.markup import mentions
from bot.screens import narration, parts, timing
from bot.screens.lobby import lobby_screen
from bot.screens.scenes import scene_at
from bot.tables.table import Table
from data.records import Ending, Status
from engines.record import seed_hash

ASK_RESIGN = Verb("resign?", no_payload)
ASK_END = Verb("end?", no_payload)
TAKE_OVER = Verb("sit", a_number)
CALL_STAND_IN = Verb("hurry", no_payload)
LOG = Verb("log", no_payload)
REPLAY = Verb("replay", no_payload)
RECORD = Verb("record", no_payload)
REMATCH = Verb("rematch", no_payload)

_LOG = Button("Log", LOG())
_ENDINGS = {
    Ending.CANCELLED: "The host cancelled this table.",
    Ending.DESERTED: "Everyone has left this table.",
    Ending.MODERATED: "A moderator ended this table.",
    Ending.EXPIRED: "This table expired, as nobody played at it for too long.",
}


def table_screen(table: Table, presenter: AnyPresenter, pinged: Sequence[int] = ()) -> Screen:
    lead = f"{mentions(pinged)} {table_news(table, presenter)}" if pinged else ""
    match table.status:
        case Status.LOBBY:
            return lobby_screen(table, presenter, lead)
        case Status.PLAYING:
            return _running(table, presenter, lead)
        case Status.FINISHED:
            return _finished(table, presenter, lead)
        case Status.CLOSED:
            return _closed(table, presenter)


def table_news(table: Table, presenter: AnyPresenter) -> str:
    """What a ping says."""
    match table.status:
        case Status.LOBBY:
            return f"You are invited to {presenter.title}."
        case Status.PLAYING:
            return (
                f"{'Reminder: it is still your' if table.clock.reminded else 'Your'} turn in "
                f"{presenter.title}."
            )
    return f"Your game of {presenter.title} has finished."


def _running(table: Table, presenter: AnyPresenter, lead: str) -> Screen:
    scene = scene_at(table, None)
    view = scene.view
    above: list[Block] = [
        f"### {presenter.title} · {presenter.stage(view)}",
        *presenter.pictures(scene),
        lines(presenter.position(scene), small(parts.seat_list(table, presenter, scene))),
    ]
    moves = presenter.table_buttons(view) if table.awaited else ()
    below: list[Block] = [
        lines(timing.absences(table, scene), timing.turn_line(table, scene, presenter.task(view))),
        Buttons(
            [
                Button("Play", parts.PLAY(), Tone.MAIN),
                *moves,
                *parts.as_text_button(presenter, scene),
            ]
        ),
        Buttons(_ways_on(table, scene)),
        Buttons(
            [
                parts.rules_button(presenter),
                _LOG,
                Button("Resign", ASK_RESIGN()),
                Button("End table", ASK_END()),
            ]
        ),
        _seal(table),
    ]
    log = narration.latest(presenter, scene, presenter.log_lines)
    story = narration.quoted(log, parts.room_beside(lead, *above, *below))
    return parts.screen_for(table, presenter, [*above, story, *below], lead)


def _ways_on(table: Table, scene: Scene[Any]) -> list[Button]:
    """For a table that is short of someone."""
    buttons = [
        Button(f"Take over {player.name}'s seat", TAKE_OVER(player.seat))
        for player, seat in zip(scene.players, table.seats, strict=True)
        if seat.resigned
    ]
    if table.clock.reminded and len(table.people) > 1:
        buttons.append(Button("Call the stand-in", CALL_STAND_IN()))
    return buttons


def _finished(table: Table, presenter: AnyPresenter, lead: str) -> Screen:
    scene = scene_at(table, None)
    above: list[Block] = [
        f"### {presenter.title} · Game over\n**{parts.verdict(scene)}!**",
        *presenter.pictures(scene),
        parts.standings(table, presenter, scene),
    ]
    below: list[Block] = [
        Buttons(
            [
                Button("Rematch", REMATCH(), Tone.MAIN),
                Button("Replay", REPLAY()),
            ]
        ),
        Buttons([parts.rules_button(presenter), _LOG, Button("Record", RECORD())]),
        _seal(table),
    ]
    story = narration.quoted(
        narration.latest(presenter, scene, 2), parts.room_beside(lead, *above, *below)
    )
    return parts.screen_for(table, presenter, [*above, story, *below], lead)


def _closed(table: Table, presenter: AnyPresenter) -> Screen:
    assert table.ending is not None
    text = lines(
        f"### {presenter.title} · {'Game over' if table.moves else 'Table closed'}",
        _ENDINGS[table.ending],
        small(f"`/{table.game_id} start` opens a new one."),
    )
    return parts.screen_for(
        table, presenter, [text, Buttons([_LOG]), _seal(table)] if table.moves else [text]
    )


def _seal(table: Table) -> str:
    """The hash commits the table to its deals, and the seed that opens it comes only at the end."""
    revealed = None if table.status is Status.PLAYING else f"Seed {table.seed.hex()}"
    return small(lines(revealed, f"Seed's SHA-256 {seed_hash(table.seed)}"))
