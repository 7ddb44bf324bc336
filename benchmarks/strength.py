"""The computers against each other and against outside yardsticks.

    python -m benchmarks.strength ladder|styles|regret|ismcts|speed [GAME…]

One player meets a field of the other at the smallest player count. Tuning used other deals.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, stdev
from time import process_time

from benchmarks.games import profile_of
from engines.arena import Match, Share, Strategy, computer, estimate, win_share
from engines.catalog import GAMES
from engines.contract import AnyGame
from engines.thinking import Level

REGRET_DEALS = 600


def _results(game: AnyGame, one: Strategy, field: Strategy, games: int) -> list[tuple[int, ...]]:
    entries = [one, *[field] * (game.player_counts[0] - 1)]
    return list(Match(game.id, entries, profile_of(game.id).trial_options).results(games))


def _text(share: Share) -> str:
    return f"{share.mean:.1%} ({share.low:.1%} to {share.high:.1%})"


def _report(name: str, game: AnyGame, results: list[tuple[int, ...]]) -> None:
    seats = game.player_counts[0]
    share = estimate([win_share(places, 0) for places in results], seats)
    sole = estimate([float(win_share(places, 0) == 1) for places in results], seats)
    lost = estimate([float(places[0] > 1) for places in results], seats)
    print(
        f"{game.id} {name}, {len(results)} games: share {_text(share)}, "
        f"sole wins {_text(sole)}, losses {_text(lost)}",
        flush=True,
    )


def ladder(game: AnyGame) -> None:
    trial = profile_of(game.id).strength
    for weaker, level in pairwise(Level):
        games = trial.hard_games if level is Level.HARD else trial.quick_games
        _report(
            f"{level} v {weaker}",
            game,
            _results(game, computer(level, trial.effort), computer(weaker), games),
        )


def styles(game: AnyGame) -> None:
    trial, opponents = profile_of(game.id).strength, profile_of(game.id).opponents
    if not opponents:
        print(f"{game.id} has no opponents in benchmarks/games/")
    for name, opponent in opponents.items():
        hard = computer(Level.HARD, trial.effort)
        _report(f"hard v {name}", game, _results(game, hard, opponent, trial.style_games))


def _points_of_deal(one: Strategy, other: Strategy, deal: int) -> float:
    """The first's gain in a round of Elements: the first of a match, played from both seats."""
    game, rng, gains = GAMES["elements"], Random(deal), []
    for seat in (0, 1):
        state = game.start(2, f"regret {deal}".encode())
        while state.round == 1:
            mover = one if state.to_move == seat else other
            state = state.play(mover(game, state.view(state.to_move), rng))
        scores = state.view(None).board.scores
        gains.append(scores[seat] - scores[1 - seat])
    return fmean(gains)


def regret(game: AnyGame) -> None:
    """In a first round, hard has yet to learn anything about its opponent."""
    from benchmarks.elements.regret import Regret

    for level in (Level.NORMAL, Level.HARD) if game.id == "elements" else ():
        play = partial(
            _points_of_deal, computer(level, profile_of(game.id).strength.effort), Regret.trained()
        )
        with ProcessPoolExecutor() as pool:
            gains = list(pool.map(play, range(REGRET_DEALS), chunksize=10))
        margin = 1.96 * stdev(gains) / len(gains) ** 0.5
        print(f"elements {level} v regret, {2 * len(gains)} rounds:", end=" ")
        print(f"{fmean(gains):+.2f} ± {margin:.2f} points a round", flush=True)


def seconds_per_decision(game: AnyGame, effort: float) -> list[float]:
    rng, times = Random(0), list[float]()
    while len(times) < 40:
        state = game.start(
            game.player_counts[0], rng.randbytes(32), **profile_of(game.id).trial_options
        )
        while state.to_move is not None:
            began = process_time()
            move = game.computer_move(state.view(state.to_move), rng, Level.HARD, effort)
            times.append(process_time() - began)
            state = state.play(move)
    return times


def ismcts(game: AnyGame) -> None:
    """ISMCTS gets hard's mean time for every one of its decisions."""
    from benchmarks.spiel import Ismcts

    trial = profile_of(game.id).strength
    seconds = fmean(seconds_per_decision(game, trial.effort))
    results = _results(
        game, computer(Level.HARD, trial.effort), Ismcts(seconds), trial.ismcts_games
    )
    _report(f"hard v ISMCTS at {seconds * 1000:.0f} ms", game, results)


def speed(game: AnyGame) -> None:
    times = seconds_per_decision(game, 1)
    print(
        f"{game.id} hard at full effort: mean {fmean(times):.2f} s, longest {max(times):.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    for game_id in sys.argv[2:] or GAMES:
        {run.__name__: run for run in (ladder, styles, regret, ismcts, speed)}[sys.argv[1]](
            GAMES[game_id]
        )
