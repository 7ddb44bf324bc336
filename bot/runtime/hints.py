"""Hints. Once one is asked for, each later step of that turn has one too."""

from functools import partial
from random import Random
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.runtime.computers import Computers, dice
from bot.tables.table import Table
from engines.contract import AnyGame, View

_TABLES = 256


class Hint(NamedTuple):
    moves_made: int
    steps: tuple[str, ...]  # of a half-made turn, which it follows on from
    move: str
    chance: float


class Hints:
    """Works out hints, and keeps them in memory only, since asking again gives the same one."""

    def __init__(self, computers: Computers) -> None:
        self._computers = computers
        self._latest = LRUCache[int, Hint](_TABLES)

    def asked_for(self, table: Table) -> bool:
        """True if a hint has been asked for in the turn that is under way."""
        hint = self._latest.get(table.id)
        return bool(hint and not any(move.ends_turn for move in table.moves[hint.moves_made :]))

    async def next_move(self, table: Table, steps: tuple[str, ...]) -> Hint | None:
        """Return the hint that follows these steps, or None if the computers are busy."""
        hint = self._latest.get(table.id)
        if hint and (hint.moves_made, hint.steps) == (len(table.moves), steps):
            return hint
        job = partial(_best, table.game, table.view(table.to_move), steps, dice(table))
        if (best := await self._computers.think(table, job)) is None:
            return None
        self._latest[table.id] = hint = Hint(len(table.moves), steps, *best)
        return hint


def _best(game: AnyGame, view: View[Any], steps: tuple[str, ...], rng: Random) -> tuple[str, float]:
    move, chance = next(iter(game.evaluate(game.supposing(view, steps), rng).items()))
    return str(move), chance
