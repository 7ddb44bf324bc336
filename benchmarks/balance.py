"""Whether Gunkimono's choice between points and honor is a real one, and its turn order fair.

    python -m benchmarks.balance [group|tile ...]

Normal computers play. A one-note player places as they do, but always scores in the same way. Wins
are given as multiples of a fair share, with 95% intervals. Tuning used other deals.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engines.arena import Match, computer, estimate, win_share
from engines.catalog import GAMES
from engines.contract import AnyGame
from engines.gunkimono.board import Phase
from engines.gunkimono.moves import Reward, Score
from engines.thinking import Level

SELF_PLAY_GAMES, STYLE_GAMES, SHORT_GAMES = 600, 240, 60


class Played(NamedTuple):
    wins: list[float]  # in turn order
    strongholds: list[int]
    banners: int
    early_honor: float  # its share of the choices in the first third


def one_note(game: AnyGame, view: Any, rng: Random, reward: Reward) -> Any:
    if view.board.phase is Phase.SCORE:
        return Score((reward,) * len(view.board.last.tile))
    return game.computer_move(view, rng)


def self_play(players: int, honor: str, stack: str, number: int) -> Played:
    game, rng, choices = GAMES["gunkimono"], Random(f"balance {number}"), list[Reward]()
    state = game.start(players, rng.randbytes(32), honor=honor, stack=stack)
    first = state.to_move or 0
    while state.to_move is not None:
        move = game.computer_move(state.view(state.to_move), rng)
        choices += move.rewards if isinstance(move, Score) else ()
        state = state.play(move)
    armies = state.view(None).board.armies
    return Played(
        [win_share(state.places, (first + n) % players) for n in range(players)],
        [len(army.strongholds) for army in armies],
        sum(len(army.banners) for army in armies),
        fmean(reward is Reward.HONOR for reward in choices[: len(choices) // 3]),
    )


def _of_a_fair_share(wins: list[float], players: int, games_per_deal: int) -> str:
    mean, low, high = (players * figure for figure in estimate(wins, games_per_deal))
    return f"{mean:.2f} ± {(high - low) / 2:.2f}"


def report(players: int, honor: str) -> str:
    with ProcessPoolExecutor() as pool:
        full, short = (
            list(pool.map(partial(self_play, players, honor, stack), range(games), chunksize=10))
            for stack, games in (("full", SELF_PLAY_GAMES), ("short", SHORT_GAMES))
        )
    styles = []
    for reward in Reward:
        entries = [computer(Level.NORMAL)] * players
        entries[0] = partial(one_note, reward=reward)
        results = Match("gunkimono", entries, {"honor": honor}).results(STYLE_GAMES)
        wins = [win_share(places, 0) for places in results]
        styles.append(f"always {reward} {_of_a_fair_share(wins, players, players)}")
    order = [_of_a_fair_share([g.wins[n] for g in full], players, 1) for n in range(players)]
    built = [count for game in full for count in game.strongholds]
    return (
        f"{players} players, honor {honor}: {'; '.join(styles)}; turn order {', '.join(order)}; "
        f"one stronghold {fmean(n > 0 for n in built):.0%}, two {fmean(n > 1 for n in built):.0%}; "
        f"early honor {fmean(game.early_honor for game in full):.0%}; short games with a "
        f"stronghold {fmean(any(game.strongholds) for game in short):.0%}, "
        f"with a banner {fmean(game.banners > 0 for game in short):.0%}"
    )


if __name__ == "__main__":
    for option in sys.argv[1:] or ("group", "tile"):
        for count in GAMES["gunkimono"].player_counts:
            print(report(count, option), flush=True)
