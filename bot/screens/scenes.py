"""From a table, which holds every secret, to the scene that one person may be shown."""

from typing import Any

from bot.gamekit.scene import Handover, Player, Scene, told_apart
from bot.messages.language import Language
from bot.messages.words import one_line
from bot.tables import history
from bot.tables.table import Table
from data.records import Seat, Stint
from data.tournament_records import Entrant
from engines.phrases import Phrase

# These are stored in English, in place of a person's name.
_DESCRIPTIONS = {
    str(phrase): phrase
    for phrase in (Phrase("Former player"), Phrase("An earlier player"), Phrase("Computer"))
}


def name_of(holder: Seat | Stint | Entrant, say: Language) -> str:
    description = _DESCRIPTIONS.get(holder.name) if holder.user_id is None else None
    return say(description) if description else one_line(holder.name)


def players_at(table: Table, say: Language) -> tuple[Player, ...]:
    """For a moment of a replay, they are those who sat there then."""

    def player(number: int, seat: Seat) -> Player:
        holder = next((s for s in seat.earlier if s.until > len(table.moves)), seat)
        return Player(number, name_of(holder, say), seat.person is None, say=say)

    return told_apart([player(number, seat) for number, seat in enumerate(table.seats)])


def scene_at(table: Table, seat: int | None, say: Language) -> Scene[Any]:
    handovers = [
        Handover(
            _events_before(table, seat, stint.until), Player(number, name_of(stint, say), say=say)
        )
        for number, held in enumerate(table.seats)
        for stint in held.earlier
        if stint.until <= len(table.moves)
    ]
    handovers.sort(key=lambda handover: handover.events_before)
    return Scene(table.view(seat), players_at(table, say), say, tuple(handovers))


def _events_before(table: Table, seat: int | None, moves: int) -> int:
    return len(history.state_after(table, moves).view(seat).events)
