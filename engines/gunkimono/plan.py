"""A whole turn, to be played if each half still scores no less.

In `place I1A2 c4 d4,score honor points,3 2,0,P1C1` the numbers are what each half must score and
how many banners were foreseen, and last comes the tile to draw if it is still in the row.
"""

import re
from dataclasses import dataclass
from typing import Self

from engines import plans
from engines.contract import MalformedMove
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Draw, Move, Place, Score, parse
from engines.gunkimono.tiles import HALF_PATTERN, Tile, code, decoded
from engines.gunkimono.view import View

_NOTATION = re.compile(
    rf"([^,]+),([^,]+),([0-9]{{1,2}}(?: [0-9]{{1,2}})?),([0-2]),((?:{HALF_PATTERN}){{2}})?"
)


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    place: Place
    score: Score
    amounts: tuple[int, ...]
    banners: int
    wanted: Tile | None  # None for the stack

    @classmethod
    def foreseen(cls, board: Board, place: Place, score: Score, wanted: Tile | None) -> Self:
        """The plan to score what this turn would score on this board."""
        amounts = tuple(
            y.amount(r) for y, r in zip(board.yields(place), score.rewards, strict=True)
        )
        after = _after(board, place, score)
        return cls(
            place,
            score,
            amounts,
            len(after.armies[board.seat].banners) - len(board.army.banners),
            wanted,
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _NOTATION.fullmatch(text)
        try:
            place, score = (parse(match[1]), parse(match[2])) if match else (None, None)
        except MalformedMove:
            raise plans.MalformedPlan(text) from None
        if match and isinstance(place, Place) and isinstance(score, Score):
            amounts = tuple(map(int, match[3].split()))
            if len(place.tile) == len(score.rewards) == len(amounts):
                return cls(
                    place, score, amounts, int(match[4]), decoded(match[5]) if match[5] else None
                )
        raise plans.MalformedPlan(text)

    def __str__(self) -> str:
        amounts = " ".join(map(str, self.amounts))
        return f"{self.place},{self.score},{amounts},{self.banners},{code(self.wanted or ())}"

    def follow(self, view: View) -> tuple[Move, Self | None]:
        board = view.board
        match board.phase:
            case Phase.PLACE:
                self._check(view)
                return self.place, self
            case Phase.SCORE:
                return self.score, self if len(self.place.tile) == 2 else None
        return Draw(board.row.index(self.wanted) if self.wanted in board.row else None), None

    def _check(self, view: View) -> None:
        board = view.board
        if objection := board.objection(view.hand, self.place):
            raise plans.PlanDropped(objection)
        now = self.foreseen(board, self.place, self.score, self.wanted)
        for square, amount, least in zip(
            self.place.squares, now.amounts, self.amounts, strict=True
        ):
            if amount < least:
                raise plans.PlanDropped(f"{sq.name(square)} would now score {amount}, not {least}.")
        if now.banners > self.banners:
            raise plans.PlanDropped("It would now take a banner, and exhaust that troop.")
        if _after(board, self.place, self.score).phase is Phase.BUILD:
            raise plans.PlanDropped("It would earn a stronghold, whose place you must choose.")


def _after(board: Board, place: Place, score: Score) -> Board:
    return board.after(place)[0].after(score)[0]
