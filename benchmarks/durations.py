"""Measures each length of each game at each player count, for the lobby to quote.

python -m benchmarks.durations [GAME ...]
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.friends import Group
from benchmarks.games import profile_of
from benchmarks.waiting import outcomes
from bot.gamekit.durations import FILE_NAME
from engines.catalog import GAMES, package_name


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for game in map(GAMES.__getitem__, sys.argv[1:] or GAMES):
            rows = []
            for length in game.length.values:
                figures = {}
                for seats in game.player_counts:
                    group = Group(game.id, seats, {game.length.name: length})
                    games = outcomes(pool, group, profile_of(game.id).duration_games)
                    hours = median(outcome.waking_hours for outcome in games)
                    figures[seats] = (
                        round(median(outcome.turns for outcome in games)),
                        round(hours, 1),
                    )
                rows.append(f'  "{length}": {json.dumps(figures)}')
            path = Path(__file__).parents[1] / "cogs" / package_name(game.id) / FILE_NAME
            path.write_text("{\n" + ",\n".join(rows) + "\n}\n")
            print(path.read_text(), flush=True)


if __name__ == "__main__":
    main()
