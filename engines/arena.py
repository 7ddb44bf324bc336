"""Matches between computer players, and their win shares with a margin of error."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engines.catalog import GAMES
from engines.chance import stream
from engines.contract import AnyGame, Game, Options, View
from engines.thinking import Level

Strategy = Callable[[AnyGame, View[Any], Random], Any]

_Z = 1.96
_FEWEST_DEALS = 30


class Share(NamedTuple):
    mean: float
    low: float
    high: float


def computer(level: Level, effort: float = 1) -> Strategy:
    return partial(Game.computer_move, level=level, effort=effort)


@dataclass(frozen=True)
class Match:
    game_id: str
    entries: Sequence[Strategy]
    options: Options = field(default_factory=dict)
    seed: int = 0

    def play(self, number: int) -> tuple[int, ...]:
        """Play one game and return each entry's place. Each deal is reused in every rotation."""
        game, seats = GAMES[self.game_id], len(self.entries)
        deal, turn = divmod(number, seats)
        seed = stream(str(self.seed).encode(), f"deal {deal}", 32)
        state = game.start(seats, seed, **self.options)
        rng = Random(stream(seed, f"dice {turn}", 32))
        while (seat := state.to_move) is not None:
            state = state.play(self.entries[(seat - turn) % seats](game, state.view(seat), rng))
        return state.places[turn:] + state.places[:turn]

    def results(self, games: int) -> Iterator[tuple[int, ...]]:
        """Play the games on all cores, and yield each game's places in order."""
        with ProcessPoolExecutor() as pool:
            yield from pool.map(self.play, range(games), chunksize=1 + games // 500)


def win_share(places: Sequence[int], entry: int) -> float:
    """Return 1 for an outright win, an equal fraction for a shared win, and 0 for a loss."""
    return (places[entry] == 1) / places.count(1)


def estimate(outcomes: Sequence[float], seats: int) -> Share:
    """Return the mean of outcomes from 0 to 1, with a 95% confidence interval.

    The games of one deal are not independent, so the error is measured between deals. With too few
    deals for that, or no variation between them, Wilson's interval is used.
    """
    games, mean = len(outcomes), fmean(outcomes)
    deals = [outcomes[start : start + seats] for start in range(0, games, seats)]
    spread = sum((sum(deal) - mean * len(deal)) ** 2 for deal in deals)
    if len(deals) >= _FEWEST_DEALS and spread > 1e-9:
        centre, margin = mean, _Z * sqrt(spread * len(deals) / (len(deals) - 1)) / games
    else:
        shrink = 1 + _Z**2 / games
        centre = (mean + _Z**2 / (2 * games)) / shrink
        margin = _Z * sqrt(mean * (1 - mean) / games + _Z**2 / (4 * games**2)) / shrink
    return Share(mean, max(0, min(mean, centre - margin)), min(1, max(mean, centre + margin)))
