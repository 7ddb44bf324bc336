"""`kamon arena`."""

import json
from collections.abc import Sequence

from tqdm import tqdm

from bot.errors import CannotRun
from engines.arena import Match, computer, estimate, win_share
from engines.catalog import GAMES
from engines.thinking import Level


def run_arena(
    game: str,
    levels: Sequence[str],
    *,
    games: int,
    option: Sequence[str],
    effort: float,
    seed: int,
    as_json: bool,
) -> None:
    pairs = (each.partition("=") for each in option)
    chosen = {name: int(value) if value.isdecimal() else value for name, _, value in pairs}
    try:
        GAMES[game].start(len(levels), b"", **chosen)
    except (TypeError, ValueError) as error:
        raise CannotRun(
            f"{error}. Give one level for each seat, and options as NAME=VALUE."
        ) from None
    if games < 1 or not 0 < effort <= 100:
        raise CannotRun("--games must be at least 1, and --effort above 0 and at most 100.")
    match = Match(game, [computer(Level(level), effort) for level in levels], chosen, seed)
    results = list(tqdm(match.results(games), total=games, unit="game", leave=False))
    rows = [
        (level, estimate([win_share(places, seat) for places in results], len(levels)))
        for seat, level in enumerate(levels)
    ]
    if as_json:
        players = [
            {"level": level, "win_share": mean, "low": low, "high": high}
            for level, (mean, low, high) in rows
        ]
        print(json.dumps({"players": players}))
        return
    print(f"{game}, {games} games. A fair share is {1 / len(levels):.1%}.")
    for level, (mean, low, high) in rows:
        print(f"  {level:7} {mean:6.1%}   95% interval {low:.1%} to {high:.1%}")
