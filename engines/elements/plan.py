"""Replies to the opponent's next move, such as `knock!;take,12;play 3,0,60`.

Those parts are: knock as soon as that is legal, take if the limit is then 12, and otherwise play a
3 if the limit is from 0 to 60. Each of the opponent's moves leads to a different limit.
"""

import re
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self

from engines import plans
from engines.elements.board import DECK
from engines.elements.moves import Call, Move, parse
from engines.elements.view import View
from engines.phrases import Phrase

NO_CEILING = sum(DECK)

_KNOCKS = "knock!"


class Otherwise(NamedTuple):
    """The fallback reply, played when no other reply applies and the limit is within range."""

    move: Move
    lowest: int = 0
    highest: int = NO_CEILING


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    knocks: bool = False  # Knocking overrides the replies, and stays planned for the whole round.
    replies: tuple[tuple[int, Move], ...] = ()  # Each move is paired with the limit it answers.
    otherwise: Otherwise | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        return reduce(cls.plus, map(cls._part, text.split(";")))

    @classmethod
    def _part(cls, text: str) -> Self:
        if text == _KNOCKS:
            return cls(knocks=True)
        match = re.fullmatch(r"([^,]+),([0-9]{1,2})(?:,([0-9]{1,2}))?", text)
        if match is None:
            raise plans.MalformedPlan(text)
        move, limit = parse(match[1]), int(match[2])
        if match[3]:
            return cls(otherwise=Otherwise(move, limit, int(match[3])))
        return cls(replies=((limit, move),))

    def __str__(self) -> str:
        return ";".join(
            [
                *([_KNOCKS] if self.knocks else []),
                *(f"{move},{limit}" for limit, move in self.replies),
                *([",".join(map(str, self.otherwise))] if self.otherwise else []),
            ]
        )

    @property
    def offered(self) -> bool:
        return self.otherwise is None or self.otherwise == Otherwise(self.otherwise.move)

    def plus(self, choice: Self) -> Self:
        return replace(
            self,
            knocks=self.knocks or choice.knocks,
            replies=tuple(sorted(dict(self.replies + choice.replies).items())),
            otherwise=choice.otherwise or self.otherwise,
        )

    def will_knock(self, view: View) -> bool:
        return self.knocks and Call.KNOCK in view.legal_moves()

    def follow(self, view: View) -> tuple[Move | None, Self | None]:
        limit, rest = view.board.limit, type(self)(knocks=True) if self.knocks else None
        if self.will_knock(view):
            return Call.KNOCK, None
        if (reply := dict(self.replies).get(limit)) or self.otherwise is None:
            return reply, rest
        move, lowest, highest = self.otherwise
        if limit < lowest:
            reason = Phrase(
                "The limit is {limit}, and you wanted at least {lowest}.",
                limit=limit,
                lowest=lowest,
            )
        elif limit > highest:
            reason = Phrase(
                "The limit is {limit}, and you wanted at most {highest}.",
                limit=limit,
                highest=highest,
            )
        elif move not in view.legal_moves():
            reason = view.board.objection(view.me, view.hand, move)
        else:
            return move, rest
        raise plans.PlanDropped(reason, rest)

    def remark(self, view: View) -> Phrase | None:
        unanswered = self.replies and self.follow(view)[0] is None
        return Phrase("You had chosen no reply to that move.") if unanswered else None
