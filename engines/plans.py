"""Decisions that a player has made ahead of their turn."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Self, TypeVar

from engines.phrases import Phrase

ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class MalformedPlan(ValueError):
    """The text is not a plan for this game."""


class PlanDropped(Exception):
    """The plan was meant to make this decision, but no longer fits the position."""

    def __init__(self, reason: Phrase, rest: object = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rest = rest  # This part of the plan still applies.


class Plan(ABC, Generic[MoveT, ViewT]):
    """Moves chosen ahead, valid for one round. `str` writes a plan for `Game.parse_plan`."""

    # This is True if a choice still means the same after an earlier part of the plan is played.
    spans_turns: ClassVar[bool] = False

    @abstractmethod
    def follow(self, view: ViewT) -> tuple[MoveT | None, Self | None]:
        """Return the move to make now and the rest of the plan. Either may be None.

        Raises PlanDropped. A move that turns out to be illegal drops the plan too.
        """

    @abstractmethod
    def plus(self, choice: Self) -> Self:
        """Return this plan with a further choice added. Adding it twice changes nothing."""

    @property
    def offered(self) -> bool:
        """False for a form that can no longer be chosen, and that only stored plans have."""
        return True

    def forestalled(self) -> Phrase | None:
        """Return what its owner is told if the round ends before it is played."""
        return Phrase("The round ended first.")

    def objection(self, view: ViewT) -> Phrase | None:
        """Return the reason why this plan cannot be chosen now, or None if it can."""
        return None

    def kept(self, view: ViewT) -> Self | None:
        """Return the plan without the parts that it is too late for, or None if none is left."""
        return self

    def remark(self, view: ViewT) -> Phrase | None:
        """Return the reason why `kept` or `follow` skips part of the plan here, or None."""
        return None

    def chosen_on(self, view: ViewT) -> Self:
        """Return the plan with a note of what its owner saw, to tell when to ask them again."""
        return self
