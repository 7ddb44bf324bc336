"""A finished game, with nothing hidden any more."""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Status
from engines.contract import View
from engines.record import Record

Moment = Callable[[int | None], View[Any]]  # gives any seat's view


def require_finished(table: Table) -> None:
    if table.status is not Status.FINISHED:
        raise Refusal("That is only for a game that has been played to its end.")


def moments(table: Table) -> list[Moment]:
    """The deal, and the position after each turn."""
    require_finished(table)
    state = table.game.start(len(table.seats), table.seed, **table.options)
    found: list[Moment] = [state.view]
    for move in table.moves:
        state = state.play(table.game.parse_move(move.notation))
        if move.ends_turn:
            found.append(state.view)
    return found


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
