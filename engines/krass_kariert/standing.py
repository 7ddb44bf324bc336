"""The chance of not being the game's loser, from the lives that everyone has."""

from collections.abc import Collection
from functools import cache


def chance_after(lives: tuple[int, ...], me: int, losers: Collection[int]) -> float:
    """Return the chance of not losing the game after these seats lose a round, among equals."""
    after = [count - (seat in losers) for seat, count in enumerate(lives)]
    mine = after.pop(me)
    return _chance(mine, tuple(sorted(after)))


@cache
def _chance(mine: int, others: tuple[int, ...]) -> float:
    if min(mine, *others) < 0:
        return float(mine >= 0)
    lives = (mine, *others)
    return sum(chance_after(lives, 0, (loser,)) for loser in range(len(lives))) / len(lives)
