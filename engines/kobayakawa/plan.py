"""A plan for the rest of a round, such as `high,up 9,at 8`."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from engines import plans
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View
from engines.phrases import Phrase


class Drawing(StrEnum):
    KEEP_HIGHER = "high"
    KEEP_LOWER = "low"
    REPLACE = "replace"


class Fighting(StrEnum):
    ALWAYS = "fight"
    NEVER = "pass"
    KOBAYAKAWA_AT_LEAST = "up"
    KOBAYAKAWA_AT_MOST = "down"
    RIVALS_AT_MOST = "rivals"
    CARD_AT_LEAST = "least"  # Only plans of release 0.1.0 have the two CARD conditions.
    CARD_AT_MOST = "most"


# A player is asked again when the chance of beating two unseen cards turns this far against their
# choice. Asking more often wins a little more, but makes a game take over ten hours.
_DISCARD_SWING, _FIGHT_SWING = 1 / 8, 1 / 2

_ON_THE_KOBAYAKAWA = Fighting.KOBAYAKAWA_AT_LEAST, Fighting.KOBAYAKAWA_AT_MOST
_ON_THE_CARD = Fighting.CARD_AT_LEAST, Fighting.CARD_AT_MOST
_NOTATION = re.compile(
    rf"({'|'.join(Drawing)})?,(?:({'|'.join(Fighting)}) ([0-9]{{1,2}}))?,"
    r"(?:([0-9]{1,2})|at ([0-9]{1,2}))?"
)


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    drawing: Drawing | None = None
    fighting: Fighting | None = None
    number: int = 0  # A conditional fight compares against this number.
    seen: int | None = None  # This was the Kobayakawa when the plan was chosen.
    # Only plans of earlier releases set this. The owner is asked again after more replacements.
    watch: int | None = None

    spans_turns = True

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _NOTATION.fullmatch(text)
        if match is None or not (match[1] or match[2]):
            raise plans.MalformedPlan(text)
        drawing, fighting, number, watch, seen = match.groups()
        return cls(
            Drawing(drawing) if drawing else None,
            Fighting(fighting) if fighting else None,
            int(number or 0),
            int(seen) if seen else None,
            int(watch) if watch else None,
        )

    def __str__(self) -> str:
        if not (self.drawing or self.fighting):
            return ""
        fighting = f"{self.fighting} {self.number}" if self.fighting else ""
        asking = f"at {self.seen}" if self.seen else "" if self.watch is None else self.watch
        return f"{self.drawing or ''},{fighting},{asking}"

    @property
    def offered(self) -> bool:
        return self.watch is None and self.fighting not in _ON_THE_CARD

    def plus(self, choice: Self) -> Self:
        fight = choice if choice.fighting else self
        return replace(fight, drawing=choice.drawing or self.drawing, watch=self.watch)

    def chosen_on(self, view: View) -> Self:
        blind = self.drawing is Drawing.REPLACE or self.watch is not None
        return replace(self, seen=None if blind else view.board.kobayakawa)

    def objection(self, view: View) -> Phrase | None:
        if self.drawing and not view.draw_is_open:
            return Phrase("Your draw has been played already.")
        if self.drawing is Drawing.REPLACE and len(view.hand) == 2:
            return Phrase("You have seen the card that you draw, so you can no longer replace.")
        if view.seat not in view.board.yet_to_declare:
            return Phrase("You have nothing more to decide in this round.")
        return None

    def kept(self, view: View) -> Self | None:
        if self.objection(view) is None:
            return self
        return self._fight_alone() if view.seat in view.board.yet_to_declare else None

    def forestalled(self) -> None:
        """Its owner has then won the round unopposed, which needs no excuse."""

    def follow(self, view: View) -> tuple[Move | None, Self | None]:
        move, rest = self._next(view)
        unseen = [] if self.watch is None else view.replacements[self.watch :]
        old = next((made.old for made in unseen if made.seat != view.seat), None)
        if old := old or (self.seen if self._spoilt(view, move) else None):
            new = view.board.kobayakawa
            raise plans.PlanDropped(
                Phrase("The Kobayakawa changed from {old} to {new}.", old=old, new=new)
            )
        return move, rest

    def _spoilt(self, view: View, move: Move | None) -> bool:
        """True if a new Kobayakawa has turned the odds well against this move."""
        now = view.board.kobayakawa
        if self.seen in (None, now):
            return False
        assert self.seen is not None

        def beats(card: int, kobayakawa: int) -> float:
            return win_chance(card, kobayakawa, view.unseen, 2)

        if isinstance(move, Discard):
            return beats(move.card, now) - beats(sum(view.hand) - move.card, now) > _DISCARD_SWING
        if move not in (Call.FIGHT, Call.PASS) or self.fighting in _ON_THE_KOBAYAKAWA:
            return False
        gain = beats(view.hand[0], now) - beats(view.hand[0], self.seen)
        return (-gain if move is Call.FIGHT else gain) > _FIGHT_SWING

    def _next(self, view: View) -> tuple[Move | None, Self | None]:
        match view.board.phase, self.drawing:
            case Phase.DRAW, Drawing.REPLACE:
                return Call.REPLACE, self._fight_alone()
            case Phase.DRAW, Drawing():
                return Call.DRAW, self
            case Phase.DISCARD, Drawing.KEEP_HIGHER:
                return Discard(min(view.hand)), self._fight_alone()
            case Phase.DISCARD, Drawing.KEEP_LOWER:
                return Discard(max(view.hand)), self._fight_alone()
            case Phase.FIGHT, _ if self.fighting:
                fights = self.fights(view.hand[0], view.board.kobayakawa, len(view.board.fighters))
                return Call.FIGHT if fights else Call.PASS, None
        return None, self._fight_alone()

    def fights(self, card: int, kobayakawa: int, fighters: int) -> bool:
        outcomes: dict[Fighting | None, bool] = {
            Fighting.ALWAYS: True,
            Fighting.KOBAYAKAWA_AT_LEAST: kobayakawa >= self.number,
            Fighting.KOBAYAKAWA_AT_MOST: kobayakawa <= self.number,
            Fighting.RIVALS_AT_MOST: fighters <= self.number,
            Fighting.CARD_AT_LEAST: card >= self.number,
            Fighting.CARD_AT_MOST: card <= self.number,
        }
        return outcomes.get(self.fighting, False)

    def _fight_alone(self) -> Self | None:
        return replace(self, drawing=None) if self.fighting else None
