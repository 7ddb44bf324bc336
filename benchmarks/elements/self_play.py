"""Rebuilds `engines/elements/experience.txt`, in some minutes.

Both seats prefer the moves that have done best in their situation, and each generation moves those
figures a little towards what it found. That settles close to an equilibrium of the coarse game.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from benchmarks.elements import rounds
from benchmarks.elements.rounds import MOVES, PER_SEAT, SEAT
from engines.elements import experience
from engines.elements.board import KNOCK_POINTS
from engines.elements.experience import GAPS, OUTLOOKS, SITUATIONS

GENERATIONS, ROUNDS = 200, 30_000
_EXPLORING = 0.15  # of moves, so that it also knows what to do after poor ones

_gap_index = njit(experience.gap_index.__wrapped__)


@njit
def _generation(seed: int, weights: Any, gains: Any, outlooks: Any) -> None:
    """Add to the sums and counts of each move's gain over the usual play, and of each outlook."""
    np.random.seed(seed)
    points, scratch = np.zeros(MOVES), np.zeros(rounds.SIZE, np.int64)
    for _ in range(ROUNDS):
        now = rounds.dealt()
        while True:
            row, seat = rounds.situation(now), now[SEAT]
            rounds.try_each(now, weights, rounds.situation, points, scratch)
            usual = rounds.expected(now, weights[row], points)
            for move in range(MOVES):
                if rounds.legal(now, move):
                    gains[0, row, move] += points[move] - usual
                    gains[1, row, move] += 1
            line = rounds.top(now) * GAPS + _gap_index(rounds.gap(now, PER_SEAT - seat))
            outlooks[0, line, _gap_index(rounds.gap(now, seat))] -= usual
            outlooks[1, line, _gap_index(rounds.gap(now, seat))] += 1
            move = rounds.chosen(
                now, weights[row], 1e3 if np.random.random() < _EXPLORING else 1e-12
            )
            if rounds.ending(now, move):
                break
            rounds.play(now, move)


def _digits(figures: Any) -> list[str]:
    steps = np.clip(np.rint(figures), 0, 35).astype(int)
    return ["".join(np.base_repr(step, 36) for step in row).lower() for row in steps]


def main() -> None:
    gains, outlooks = np.zeros((2, SITUATIONS, MOVES)), np.zeros((2, OUTLOOKS, GAPS))
    losses = np.zeros((SITUATIONS, MOVES))
    for generation in range(GENERATIONS):
        memory = generation / (generation + 4)  # later generations count for more
        gains, outlooks = gains * memory, outlooks * memory
        _generation(generation, np.exp(-experience.SHARPNESS * losses), gains, outlooks)
        means = (gains[0] - 1) / (gains[1] + 1)  # a move that was never tried counts as poor
        losses = means.max(axis=1, keepdims=True) - means
    rows = _digits(losses / experience.LOSS_STEP)
    rows += _digits((outlooks[0] / (outlooks[1] + 1) + KNOCK_POINTS) / experience.OUTLOOK_STEP)
    text = "".join(" ".join(rows[n : n + GAPS]) + "\n" for n in range(0, len(rows), GAPS))
    Path(experience.__file__).with_suffix(".txt").write_text(text, "ascii")


if __name__ == "__main__":
    main()
