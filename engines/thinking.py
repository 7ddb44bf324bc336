"""What all computer players have in common."""

from enum import StrEnum
from math import exp
from typing import Generic, NamedTuple, TypeVar

MoveT = TypeVar("MoveT")


class Level(StrEnum):
    RANDOM = "random"  # a yardstick for the arena, not offered at tables
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Advice(NamedTuple, Generic[MoveT]):
    """The hard computer's move, and the figure behind it. Each game says what that measures."""

    move: MoveT
    figure: float


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-30, min(30, x))))
