"""A finished game, with nothing hidden any more."""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Status
from engines.contract import View
from engines.record import Record
from engines.replay import positions

Moment = Callable[[int | None], View[Any]]  # gives any seat's view


def require_finished(table: Table) -> None:
    if table.status is not Status.FINISHED:
        raise Refusal("That is only for a game that has been played to its end.")


def moments(table: Table) -> list[Moment]:
    """The deal, and the position after each turn."""
    require_finished(table)
    notations = (move.notation for move in table.moves)
    deal, *later = positions(table.game, len(table.seats), table.seed, table.options, notations)
    return [deal.view, *(state.view for state in later if not state.mid_turn)]


def record_of(table: Table) -> Record:
    require_finished(table)
    moves, places = tuple(move.notation for move in table.moves), table.view(None).places
    return Record(
        table.game_id,
        table.rules_version,
        len(table.seats),
        table.options,
        table.seed,
        moves,
        places,
    )
