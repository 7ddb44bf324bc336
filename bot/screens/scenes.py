"""From a table, which holds every secret, to the scene that one person may be shown."""

from dataclasses import replace
from typing import Any, Protocol

from bot.gamekit.scene import Handover, Player, Scene, told_apart
from bot.messages.language import Language
from bot.messages.words import clipped, one_line
from bot.tables import history
from bot.tables.table import Table
from data.records import EARLIER_PLAYER, Leaving, Outcome, Seat, Status, Stint, is_computer
from engines.phrases import Phrase

SHORT_NAME = 12  # characters, where a sentence must stay short

# These are stored in English, in place of a person's name.
_DESCRIPTIONS = {
    str(phrase): phrase
    for phrase in (Phrase("Former player"), Phrase("An earlier player"), Phrase("Computer"))
}

_LEAVINGS = {
    Leaving.RESIGNED: Phrase("resigned"),
    Leaving.REMOVED: Phrase("was removed"),
    Leaving.MISSED: Phrase("missed turns"),
}


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def person(self) -> int | None: ...


def name_of(holder: Named, say: Language) -> str:
    described = holder.person is None or holder.name == EARLIER_PLAYER
    description = _DESCRIPTIONS.get(holder.name) if described else None
    return say(description) if description else one_line(holder.name)


def players_at(table: Table, say: Language, longest_name: int = 100) -> tuple[Player, ...]:
    """Return the players who sit at the table now, or at that moment of a replay."""
    holders = (
        next((s for s in seat.stints if not _is_past(s, table)), seat) for seat in table.seats
    )
    players = (_player(number, holder, say) for number, holder in enumerate(holders))
    return told_apart([replace(p, name=clipped(p.name, longest_name)) for p in players])


def scene_at(table: Table, seat: int | None, say: Language, longest_name: int = 100) -> Scene[Any]:
    handovers = [
        Handover(_events_before(table, seat, stint.until), _player(number, stint, say))
        for number, held in enumerate(table.seats)
        for stint in held.stints
        if _is_past(stint, table)
    ]
    handovers.sort(key=lambda handover: handover.events_before)
    players = players_at(table, say, longest_name)
    return Scene(table.view(seat), players, say, tuple(handovers)).read_by(seat)


def finishers(table: Table, say: Language, reader: int | None = None) -> tuple[Player, ...]:
    """List everyone in a game that is over, best first. A restored one has only its own places."""
    if not table.result:
        places, players = table.view(None).places, players_at(table, say)
        placed = (replace(p, place=places[p.seat], you=p.seat == reader) for p in players)
        return tuple(sorted(placed, key=lambda player: player.place or 0))
    players = told_apart([_player(o.seat, o, say) for o in table.result])
    own = None if reader is None else table.outcome_at(reader)
    return tuple(
        replace(p, place=o.place, status=_status(table, o, say), you=o is own)
        for p, o in zip(players, table.result, strict=True)
    )


def _status(table: Table, outcome: Outcome, say: Language) -> str:
    if outcome.leaving and (outcome.place or outcome.leaving is not Leaving.MISSED):
        return say(_LEAVINGS[outcome.leaving])
    if outcome.place:
        return ""
    return say("took over") if table.took_over(outcome) else say("did not play")


def _player(seat: int, holder: Seat | Stint | Outcome, say: Language) -> Player:
    return Player(seat, name_of(holder, say), is_computer(holder), say=say)


def _is_past(stint: Stint, table: Table) -> bool:
    """True if the stint's successor has sat down. Nobody has, if its end ended the game."""
    moves = len(table.moves)
    return stint.until < moves if table.status is Status.CLOSED else stint.until <= moves


def _events_before(table: Table, seat: int | None, moves: int) -> int:
    return len(history.state_after(table, moves).view(seat).events)
