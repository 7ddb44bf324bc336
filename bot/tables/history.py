"""A game from its first move. Only a finished one is shown with nothing hidden."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Ending, Status
from engines.contract import AnyState
from engines.phrases import Phrase
from engines.record import Record
from engines.replay import positions

LOST = Phrase("This game has ended, but its result was lost when Kamon was restored from a backup.")


def require_finished(table: Table) -> None:
    if table.ending is Ending.LOST:
        raise Refusal(LOST)
    if table.status is not Status.FINISHED:
        raise Refusal("That is only for a game that has been played to its end.")


def states(table: Table) -> Iterator[AnyState]:
    notations = (move.notation for move in table.moves)
    return positions(table.game, len(table.seats), table.seed, table.options, notations)


def state_after(table: Table, moves: int) -> AnyState:
    return next(islice(states(table), moves, None))


def moments(table: Table) -> list[Table]:
    """The table at the deal, and after each turn."""
    require_finished(table)
    return [
        replace(table, state=state, moves=table.moves[:made])
        for made, state in enumerate(states(table))
        if not state.mid_turn
    ]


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
