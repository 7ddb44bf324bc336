"""Decisions that a player has made ahead of their turn."""

from abc import ABC, abstractmethod
from typing import Generic, Self, TypeVar

ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class MalformedPlan(ValueError):
    """The text is not a plan for this game."""


class PlanDropped(Exception):
    """The plan no longer applies. The message says why."""


class Plan(ABC, Generic[MoveT, ViewT]):
    """`str(plan)` is stored, and `game.parse_plan` reads it. A plan lapses with its round."""

    @abstractmethod
    def follow(self, view: ViewT) -> tuple[MoveT | None, Self | None]:
        """The move to make now, if the plan covers this decision, and what is left of the plan.

        Raises PlanDropped. A move that turns out to be illegal drops the plan too.
        """
