"""A game from its first move. Only one that is over is shown with nothing hidden."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Status
from engines.contract import AnyState
from engines.record import VERSION, Record, Result, seed_hash
from engines.replay import positions


def is_over(table: Table) -> bool:
    """True once a game has been played out, or has ended early with a result."""
    return table.status is Status.FINISHED or bool(table.result)


def require_over(table: Table) -> None:
    if not is_over(table):
        raise Refusal("That is only for a game that has ended with a result.")


def seed_is_secret(table: Table, now: float) -> bool:
    return table.is_open or now < table.terms.sealed_until


def states(table: Table) -> Iterator[AnyState]:
    notations = (move.notation for move in table.moves)
    return positions(table.game, len(table.seats), table.seed, table.options, notations)


def state_after(table: Table, moves: int) -> AnyState:
    return next(islice(states(table), moves, None))


def after_each_turn(table: Table) -> list[Table]:
    """The table at the deal, and after each turn."""
    require_over(table)
    running = replace(table, status=Status.PLAYING, result=())
    earlier = [
        replace(running, state=state, moves=table.moves[:made])
        for made, state in enumerate(islice(states(table), len(table.moves)))
        if not state.mid_turn
    ]
    return [*earlier, table]


def has_record(table: Table, now: float) -> bool:
    return table.status is Status.FINISHED and not seed_is_secret(table, now)


def record_of(table: Table, now: float) -> Record:
    if table.status is not Status.FINISHED:
        raise Refusal("That is only for a game that has been played to its end.")
    if seed_is_secret(table, now):
        raise Refusal("Others may still play these cards, so there is no record yet.")
    return Record(
        version=VERSION,
        game=table.game_id,
        rules_version=table.rules_version,
        players=len(table.seats),
        options=dict(table.options),
        seed=table.seed.hex(),
        seed_sha256=seed_hash(table.seed),
        moves=tuple(move.notation for move in table.moves),
        result=Result(table.view(None).places),
    )
