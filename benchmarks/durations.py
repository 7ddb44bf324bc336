"""Measures each length of each game at each player count, for the lobby to quote.

python -m benchmarks.durations [GAME ...]
"""

import json
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.friends import Group
from benchmarks.games import profile_of
from benchmarks.waiting import outcomes
from bot.gamekit.durations import FILE_NAME, Duration
from engines.catalog import GAMES, package_name


def _figures(pool: Executor, group: Group) -> Duration:
    games = profile_of(group.game_id).duration_games
    ahead = outcomes(pool, group, games)
    waiting = outcomes(pool, replace(group, decide_ahead=False), games)
    return Duration(
        round(median(outcome.turns for outcome in ahead)),
        round(median(outcome.waking_hours for outcome in ahead), 1),
        round(median(outcome.waking_hours for outcome in waiting), 1),
    )


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for game in map(GAMES.__getitem__, sys.argv[1:] or GAMES):
            rows = []
            for length in game.length.values:
                figures = {
                    seats: _figures(pool, Group(game.id, seats, {game.length.name: length}))
                    for seats in game.player_counts
                }
                rows.append(f'  "{length}": {json.dumps(figures)}')
            path = Path(__file__).parents[1] / "cogs" / package_name(game.id) / FILE_NAME
            path.write_text("{\n" + ",\n".join(rows) + "\n}\n")
            print(path.read_text(), flush=True)


if __name__ == "__main__":
    main()
