"""Tunes the weights of Gunkimono's judgement by self-play, one weight at a time.

    python -m benchmarks.tuning group|tile PLAYERS

Copy the last line into `engines/gunkimono/judgement.py`. The deals are not the arena's.
"""

import sys
from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any

from engines.arena import Match, win_share
from engines.catalog import GAMES as CATALOG
from engines.contract import AnyGame
from engines.gunkimono import computer
from engines.gunkimono.judgement import Weights, tuned

GAMES = 240
CLEAR_WIN = 1.1  # of a fair share


def _move(game: AnyGame, view: Any, rng: Random, weights: Weights) -> Any:
    return computer.choose(view, rng, careless=False, weights=weights)


def share(challenger: Weights, champion: Weights, honor: str, players: int, seed: int) -> float:
    field = [challenger, *[champion] * (players - 1)]
    entries = [partial(_move, weights=weights) for weights in field]
    results = Match("gunkimono", entries, {"honor": honor}, seed).results(GAMES)
    return players * fmean(win_share(places, 0) for places in results)


def main(honor: str, players: int) -> None:
    rules = CATALOG["gunkimono"].start(players, b"", honor=honor).view(None).board.rules
    best, seeds = tuned(rules), count(1000)
    for factor in (1.7, 1.35):
        for name in Weights._fields:
            for scale in (factor, 1 / factor):
                tried = best._replace(**{name: round(getattr(best, name) * scale, 2)})
                won = share(tried, best, honor, players, next(seeds))
                print(f"{name} × {scale:.2f} wins {won:.2f}", flush=True)
                if won > CLEAR_WIN:
                    best = tried
                    break
        print(best, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
