"""From a table, which holds every secret, to the scene that one person may be shown."""

from typing import Any

from bot.gamekit.scene import Handover, Player, Scene, told_apart
from bot.messages.words import one_line
from bot.tables import history
from bot.tables.table import Table
from data.records import Seat


def players_at(table: Table) -> tuple[Player, ...]:
    """For a moment of a replay, they are those who sat there then."""

    def name(seat: Seat) -> str:
        return next((s.name for s in seat.earlier if s.until > len(table.moves)), seat.name)

    return told_apart(
        [Player(n, one_line(name(seat)), seat.person is None) for n, seat in enumerate(table.seats)]
    )


def scene_at(table: Table, seat: int | None) -> Scene[Any]:
    handovers = [
        Handover(_events_before(table, seat, stint.until), Player(number, one_line(stint.name)))
        for number, held in enumerate(table.seats)
        for stint in held.earlier
        if stint.until <= len(table.moves)
    ]
    handovers.sort(key=lambda handover: handover.events_before)
    return Scene(table.view(seat), players_at(table), tuple(handovers))


def _events_before(table: Table, seat: int | None, moves: int) -> int:
    return len(history.state_after(table, moves).view(seat).events)
