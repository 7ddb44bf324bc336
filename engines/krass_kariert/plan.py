"""A play to make if it is legal, or else a reserve to take: `play 8-9 at 3,reserve 4 at 2`."""

from dataclasses import dataclass
from typing import Self

from engines import plans
from engines.contract import MalformedMove
from engines.krass_kariert.moves import Move, Play, Reserve, parse
from engines.krass_kariert.view import View


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    play: Play | None = None
    fallback: Reserve | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        first, _, second = text.partition(",")
        try:
            play, fallback = (parse(part) if part else None for part in (first, second))
        except MalformedMove:
            raise plans.MalformedPlan(text) from None
        if (
            (play or fallback)
            and isinstance(play, Play | None)
            and isinstance(fallback, Reserve | None)
        ):
            return cls(play, fallback)
        raise plans.MalformedPlan(text)

    def __str__(self) -> str:
        return f"{self.play or ''},{self.fallback or ''}" if self.play or self.fallback else ""

    def follow(self, view: View) -> tuple[Move | None, None]:
        if view.board.to_draw:
            raise plans.PlanDropped("You won the trick and must draw, which changes your hand.")
        if self.play and not view.board.objection(view.me, view.hand, self.play):
            return self.play, None
        return self.fallback or self.play, None
