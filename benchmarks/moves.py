"""Random play through the public engine API, on one core."""

from random import Random
from time import perf_counter

from benchmarks.games import profile_of
from engines.catalog import GAMES
from engines.contract import AnyGame


def moves_per_second(game: AnyGame, players: int, seconds: float) -> float:
    """Whole games: set-up, `legal_moves`, a random choice and `play` are all on the clock."""
    rng, moves, began = Random(0), 0, perf_counter()
    while perf_counter() - began < seconds:
        state = game.start(players, rng.randbytes(32))
        while state.to_move is not None:
            state = state.play(rng.choice(state.legal_moves()))
            moves += 1
    return moves / (perf_counter() - began)


def main() -> None:
    print("Random play, moves a second")
    for game in GAMES.values():
        target = profile_of(game.id).target_moves_per_second
        for players in game.player_counts:
            rate, verdict = moves_per_second(game, players, seconds=1.5), "no target"
            if target:
                verdict = f"target {target:,}: {'met' if rate >= target else 'MISSED'}"
            print(f"  {game.id:14} {players} players {rate:9,.0f}   {verdict}")


if __name__ == "__main__":
    main()
