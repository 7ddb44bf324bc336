"""A yardstick: an opponent trained by regret minimisation, which has never seen Kamon's computers.

It tells more situations apart than the table of self-play does, and knows which cards it can play.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import gettempdir
from typing import Any

import numpy as np
from numba import njit

from benchmarks.elements import rounds
from benchmarks.elements.rounds import (
    CARDS,
    HELD,
    LAST,
    LIMIT,
    MOVES,
    OPEN,
    PER_SEAT,
    SEAT,
    TAKEN,
    Round,
)
from engines.contract import AnyGame
from engines.elements import experience
from engines.elements.beliefs import rounds_of

ROUNDS = 5_000_000
_ROWS = 36 * 16 * 7 * 3 * 2**6
_EXPLORING = 0.1


@rounds.quick
def _row(now: Round) -> int:
    me, other = now[SEAT], PER_SEAT - now[SEAT]
    theirs = (66 - now[OPEN] - now[me + HELD]) * now[other + CARDS] // (now[other + CARDS] + 4)
    their_gap = min(max(theirs + now[other + TAKEN] - now[LIMIT] + 6, 0), 31)
    row = min(max(rounds.gap(now, me) + 6, 0), 35) * 16 + their_gap // 2
    row = (row * 7 + rounds.top(now)) * 3 + now[LAST]
    for card in range(6):
        row = 2 * row + (now[me + card] > 0)
    return int(row)


@njit
def _trained() -> Any:
    """Regret matching on sampled rounds, of which the later ones count for more."""
    np.random.seed(1)
    regrets, average = np.zeros((_ROWS, MOVES), np.float32), np.zeros((_ROWS, MOVES), np.float32)
    points, scratch = np.zeros(MOVES), np.zeros(rounds.SIZE, np.int64)
    for number in range(ROUNDS):
        now, weight = rounds.dealt(), (number + 1) / ROUNDS
        while True:
            row = _row(now)
            rounds.try_each(now, regrets, _row, points, scratch)
            usual, total = rounds.expected(now, regrets[row], points), 1e-9
            for move in range(MOVES):
                total += max(0, regrets[row, move])
            for move in range(MOVES):
                if rounds.legal(now, move):
                    average[row, move] += weight**2 * max(0, regrets[row, move]) / total
                    regrets[row, move] += weight * (points[move] - usual)
            move = rounds.chosen(
                now, regrets[row], 1e9 if np.random.random() < _EXPLORING else 1e-12
            )
            if rounds.ending(now, move):
                break
            rounds.play(now, move)
    return average


@dataclass(frozen=True)
class Regret:
    """A strategy for the arena."""

    table: Path

    @classmethod
    def trained(cls) -> "Regret":
        """Training takes minutes, so its result is kept among the temporary files."""
        table = Path(gettempdir()) / f"kamon-regret-{ROUNDS}.npy"
        if not table.exists():
            np.save(table, _trained())
        return cls(table)

    def __call__(self, game: AnyGame, view: Any, rng: Random) -> Any:
        now, made = np.zeros(rounds.SIZE, np.int64), rounds_of(view)[-1].moves
        now[SEAT], now[CARDS], now[PER_SEAT + CARDS] = len(made) % 2 * PER_SEAT, 6, 6
        for move in made:
            rounds.play(now, experience.MOVES.index(move))
        now[:6], now[HELD] = [view.hand.count(card) for card in range(1, 7)], sum(view.hand)
        weights, moves = _loaded(self.table)[_row(now)], view.legal_moves()
        return rng.choices(moves, [weights[experience.MOVES.index(m)] + 1e-9 for m in moves])[0]


@cache
def _loaded(table: Path) -> Any:
    return np.load(table, mmap_mode="r")
