"""Tunes the weights of Gunkimono's judgement by self-play, one weight at a time.

Copy the last line into `engines/gunkimono/judgement.py`. The deals are not the arena's.
"""

from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any

from engines.arena import Match, win_share
from engines.contract import AnyGame
from engines.gunkimono import computer
from engines.gunkimono.judgement import Weights

GAMES = 120
CLEAR_WIN = 0.545


def _move(game: AnyGame, view: Any, rng: Random, weights: Weights) -> Any:
    return computer.choose(view, rng, careless=False, weights=weights)


def share(challenger: Weights, champion: Weights, seed: int) -> float:
    entries = [partial(_move, weights=weights) for weights in (challenger, champion)]
    return fmean(
        win_share(places, 0) for places in Match("gunkimono", entries, seed=seed).results(GAMES)
    )


def main() -> None:
    best, seeds = Weights(), count(1000)
    for factor in (1.7, 1.35):
        for name in Weights._fields:
            for scale in (factor, 1 / factor):
                tried = best._replace(**{name: round(getattr(best, name) * scale, 2)})
                won = share(tried, best, next(seeds))
                print(f"{name} × {scale:.2f} wins {won:.2f}", flush=True)
                if won > CLEAR_WIN:
                    best = tried
                    break
        print(best, flush=True)


if __name__ == "__main__":
    main()
