"""The levels of computer player, and the arithmetic that they share."""

from enum import StrEnum
from math import exp


class Level(StrEnum):
    RANDOM = "random"  # This level is a baseline for the arena, and is not offered at tables.
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, x))))


def tempered(chance: float, odds: float, worst: float = 0, best: float = 1) -> float:
    """Return a search's winning chance, corrected for opponents who are better than it assumes.

    The odds of the round's `best` result against its `worst` are multiplied by `odds`.
    """
    share = min(1.0, max(0.0, (chance - worst) / (best - worst)))
    return worst + (best - worst) * odds * share / (odds * share + 1 - share)
