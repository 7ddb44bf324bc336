"""Decisions that a player has made ahead of their turn."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Self, TypeVar

from engines.phrases import Phrase

ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class MalformedPlan(ValueError):
    """The text is not a plan for this game."""


class PlanDropped(Exception):
    """The plan was meant for this decision and no longer fits it."""

    def __init__(self, reason: Phrase, rest: object = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rest = rest  # a part that still stands


class Plan(ABC, Generic[MoveT, ViewT]):
    """`str(plan)` is stored, and `game.parse_plan` reads it. A plan lapses with its round."""

    # Whether a choice still means the same once an earlier part of the plan has been played.
    spans_turns: ClassVar[bool] = False

    @abstractmethod
    def follow(self, view: ViewT) -> tuple[MoveT | None, Self | None]:
        """The move to make now, if the plan covers this decision, and what is left of the plan.

        Raises PlanDropped. A move that turns out to be illegal drops the plan too.
        """

    @abstractmethod
    def plus(self, choice: Self) -> Self:
        """With a further choice, which is a small plan itself. Adding it twice changes nothing."""

    def objection(self, view: ViewT) -> Phrase | None:
        """Why it is too late to choose this, if it is."""
        return None

    def kept(self, view: ViewT) -> Self | None:
        """Less whatever the game has passed by."""
        return self

    def remark(self, view: ViewT) -> Phrase | None:
        """Why `kept` or `follow` leaves a part of it unplayed here, if one of them does."""
        return None

    def chosen_on(self, view: ViewT) -> Self:
        """With a note of what its owner saw, so that it can tell when to ask them again."""
        return self
