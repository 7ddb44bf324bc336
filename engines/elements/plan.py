"""A move to make if the limit is then within bounds, such as `knock,12,60`."""

import re
from dataclasses import dataclass
from typing import Self

from engines import plans
from engines.contract import MalformedMove
from engines.elements.board import DECK
from engines.elements.moves import Move, parse
from engines.elements.view import View

NO_CEILING = sum(DECK)


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    move: Move
    lowest: int = 0
    highest: int = NO_CEILING

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(.+),([0-9]{1,2}),([0-9]{1,2})", text)
        try:
            if match:
                return cls(parse(match[1]), int(match[2]), int(match[3]))
        except MalformedMove:
            pass
        raise plans.MalformedPlan(text)

    def __str__(self) -> str:
        return f"{self.move},{self.lowest},{self.highest}"

    def follow(self, view: View) -> tuple[Move, None]:
        limit = view.board.limit
        if limit < self.lowest:
            raise plans.PlanDropped(f"The limit is {limit}, and you wanted at least {self.lowest}.")
        if limit > self.highest:
            raise plans.PlanDropped(f"The limit is {limit}, and you wanted at most {self.highest}.")
        return self.move, None
