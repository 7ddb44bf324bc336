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
