"""A plan for the rest of a round, such as `high,least 9,0`."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from engines import plans
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.view import View


class Drawing(StrEnum):
    KEEP_HIGHER = "high"
    KEEP_LOWER = "low"
    REPLACE = "replace"


class Fighting(StrEnum):
    ALWAYS = "fight"
    NEVER = "pass"
    CARD_AT_LEAST = "least"
    CARD_AT_MOST = "most"
    RIVALS_AT_MOST = "rivals"


_NOTATION = re.compile(
    r"(high|low|replace)?,(?:(fight|pass|least|most|rivals) ([0-9]{1,2}))?,([0-9]{1,2})?"
)


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    drawing: Drawing | None = None
    fighting: Fighting | None = None
    number: int = 0  # for a conditional fight
    # If set, the plan holds only while the Kobayakawa has been replaced just this many times.
    watch: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _NOTATION.fullmatch(text)
        if match is None or not (match[1] or match[2]):
            raise plans.MalformedPlan(text)
        drawing, fighting, number, watch = match.groups()
        return cls(
            Drawing(drawing) if drawing else None,
            Fighting(fighting) if fighting else None,
            int(number or 0),
            int(watch) if watch else None,
        )

    def __str__(self) -> str:
        if not (self.drawing or self.fighting):
            return ""
        fighting = f"{self.fighting} {self.number}" if self.fighting else ""
        return f"{self.drawing or ''},{fighting},{'' if self.watch is None else self.watch}"

    def follow(self, view: View) -> tuple[Move | None, Self | None]:
        board = view.board
        if self.watch is not None and self.watch < len(board.replaced):
            was = board.replaced[self.watch]
            raise plans.PlanDropped(f"The Kobayakawa changed from {was} to {board.kobayakawa}.")
        rest = replace(self, drawing=None) if self.fighting else None
        match board.phase, self.drawing:
            case Phase.DRAW, Drawing.REPLACE:
                watch = None if self.watch is None else self.watch + 1  # not its own change
                return Call.REPLACE, rest and replace(rest, watch=watch)
            case Phase.DRAW, Drawing():
                return Call.DRAW, self
            case Phase.DISCARD, Drawing.KEEP_HIGHER:
                return Discard(min(view.hand)), rest
            case Phase.DISCARD, Drawing.KEEP_LOWER:
                return Discard(max(view.hand)), rest
            case Phase.FIGHT, _ if self.fighting:
                return Call.FIGHT if self._fights(view) else Call.PASS, None
        return None, rest

    def _fights(self, view: View) -> bool:
        match self.fighting:
            case Fighting.CARD_AT_LEAST:
                return view.hand[0] >= self.number
            case Fighting.CARD_AT_MOST:
                return view.hand[0] <= self.number
            case Fighting.RIVALS_AT_MOST:
                return len(view.board.fighters) <= self.number
        return self.fighting is Fighting.ALWAYS
