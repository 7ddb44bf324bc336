"""Fits the figures in `engines/gunkimono/standing.py` to who won. It needs the `bench` extra.

Normal computers play, at every size and length, since hard ones would take hours.
"""

from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from engines.arena import win_share
from engines.catalog import GAMES
from engines.gunkimono import standing

GAMES_PLAYED = 600
_SIZES = (2, 2, 2, 3, 4, 5)


def _positions(number: int) -> list[tuple[Any, Any, Any]]:
    game, rng, players = GAMES["gunkimono"], Random(number), _SIZES[number % len(_SIZES)]
    state = game.start(players, rng.randbytes(32), stack=rng.choice(game.length.values))
    boards = []
    while (seat := state.to_move) is not None:
        view = state.view(seat)
        boards += [] if state.mid_turn else [view.board]
        state = state.play(game.computer_move(view, rng))
    wins = [win_share(state.places, seat) for seat in range(players)]
    return [
        (
            [standing.assets(board, seat) for seat in range(players)],
            standing.spread_terms(board),
            wins,
        )
        for board in boards
    ]


def main() -> None:
    with ProcessPoolExecutor() as pool:
        rows = [row for game in pool.map(_positions, range(GAMES_PLAYED)) for row in game]
    by_size = [
        [np.array(column) for column in zip(*(r for r in rows if len(r[2]) == size), strict=True)]
        for size in set(_SIZES)
    ]
    count = len(standing.WORTHS) - 1  # a point is worth 1

    def surprise(figures: Any) -> float:
        worths, spread = np.r_[1, figures[:count]], figures[count:]
        return -float(
            sum(
                (wins * log_softmax(assets @ worths / (terms @ spread)[:, None], axis=1)).sum()
                for assets, terms, wins in by_size
            )
        ) / len(rows)

    bounds = [(None, None)] * count + [(1, None), (0, None), (0, None)]
    fitted = minimize(surprise, [*standing.WORTHS[1:], *standing.SPREAD], bounds=bounds).x.round(2)
    print("WORTHS =", (1.0, *fitted[:count].tolist()))
    print("SPREAD =", tuple(fitted[count:].tolist()))


if __name__ == "__main__":
    main()
