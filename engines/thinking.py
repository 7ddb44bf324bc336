"""What all computer players have in common."""

from enum import StrEnum
from math import exp


class Level(StrEnum):
    RANDOM = "random"  # a yardstick for the arena, not offered at tables
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, x))))


def tempered(chance: float, odds: float, worst: float = 0, best: float = 1) -> float:
    """A search flatters its player, whose opponents are better than its model of them.

    This multiplies the odds of the best that the round can bring, against the worst.
    """
    share = min(1.0, max(0.0, (chance - worst) / (best - worst)))
    return worst + (best - worst) * odds * share / (odds * share + 1 - share)
