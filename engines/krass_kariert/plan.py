"""A plan for one trick: plays in order of preference, then a reserve, and a lead if it is won.

An example is `trick 3;play 8-9 at 3;play Stop at 1;reserve 4 at 2;lead 4 7-7 2 5`. That lead is for
trick 4, with the second and fifth cards of the hand as it is now. A plan of release 0.1.0, such as
`play 8-9 at 3,reserve 4 at 2`, names no trick and is for the next turn.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from engines import plans
from engines.krass_kariert.board import plays_from
from engines.krass_kariert.cards import DRAW, NAMES, Cards, strength
from engines.krass_kariert.moves import Move, Play, Reserve, parse
from engines.krass_kariert.naming import card_named, named
from engines.krass_kariert.view import View
from engines.phrases import Phrase

MOST_PLAYS = 5

_NOTATION = re.compile(
    r"trick ([0-9]{1,3})((?:;(?:play|reserve) [^;]+)*)"
    r"(?:;lead ([0-9]{1,3}) (\S+)((?: [0-9]{1,2})+))?"
)


class Lead(NamedTuple):
    """A play planned to open a later trick. Its cards may be apart until another play is made."""

    trick: int
    numbers: Cards
    places: tuple[int, ...]

    def __str__(self) -> str:
        cards = "-".join(NAMES[number] for number in self.numbers)
        return f"lead {self.trick} {cards} {' '.join(str(place + 1) for place in self.places)}"

    def cards(self, hand: Cards) -> Cards:
        return tuple(hand[place] for place in self.places)

    def after(self, play: Play) -> "Lead | None":
        """Return this lead after the play, or None if that uses its cards or leaves them apart."""
        places = tuple(p if p < play.start else p - len(play.numbers) for p in self.places)
        used = any(play.start <= place < play.end for place in self.places)
        apart = places[-1] - places[0] >= len(places)
        return None if used or apart else self._replace(places=places)


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    trick: int | None
    plays: tuple[Play, ...] = ()
    reserve: Reserve | None = None
    lead: Lead | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if match := _NOTATION.fullmatch(text):
            plan = cls._of_moves(int(match[1]), match[2].split(";"))
            plan = replace(plan, lead=_lead(*match.group(3, 4, 5)) if match[3] else None)
        else:
            plan = cls._of_moves(None, text.split(",", 1))
        if not plan._has_choices or str(plan) != text:
            raise plans.MalformedPlan(text)
        return plan

    @classmethod
    def _of_moves(cls, trick: int | None, notations: list[str]) -> Self:
        moves = [parse(notation) for notation in notations if notation]
        plays = tuple(move for move in moves if isinstance(move, Play))
        return cls(trick, plays, next((m for m in moves if isinstance(m, Reserve)), None))

    def __str__(self) -> str:
        if self.trick is None:
            return f"{next(iter(self.plays), '')},{self.reserve or ''}"
        parts = (f"trick {self.trick}", *self.plays, self.reserve, self.lead)
        return ";".join(str(part) for part in parts if part)

    @property
    def _has_choices(self) -> bool:
        return bool(self.plays or self.reserve or self.lead)

    @property
    def offered(self) -> bool:
        return self.trick is not None

    def plus(self, choice: Self) -> Self:
        """Return the plan with a choice added.

        A play replaces those that would always be played before it, and the last of MOST_PLAYS.
        """
        if self.trick != choice.trick:
            return replace(choice, lead=choice.lead or self.lead)
        plays = self.plays
        for play in choice.plays:
            plays = (*[p for p in plays if _power(p) < _power(play)][: MOST_PLAYS - 1], play)
        lead = self.lead if set(self.plays) <= set(plays) else None  # It may have followed one.
        return replace(
            self,
            plays=plays,
            reserve=choice.reserve or self.reserve,
            lead=choice.lead or lead,
        )

    def objection(self, view: View) -> Phrase | None:
        if self.kept(view) != self:
            return Phrase("That was for a trick that has ended, so nothing was chosen.")
        return None if self._fits(view) else Phrase("You do not have those cards.")

    def _fits(self, view: View) -> bool:
        hand, lead = view.hand, self.lead
        if lead and not all(0 <= place < len(hand) for place in lead.places):
            return False
        return (
            set(self.plays) <= set(plays_from(hand, None))
            and self.reserve in (None, *view.board.reserve_moves(view.me, hand))
            and (not lead or Play(0, lead.numbers) in plays_from(lead.cards(hand), None))
        )

    def kept(self, view: View) -> Self | None:
        trick, plan = view.board.trick, self
        if self.trick is not None and self.trick < view.coming_trick:
            # A lead that was to follow one of these plays goes with them.
            plan = type(self)(view.coming_trick, lead=None if self.plays else self.lead)
        if plan.lead and trick.number >= plan.lead.trick:
            mine = trick.number == plan.lead.trick and view.my_turn and not trick.turns
            plan = plan if mine else replace(plan, lead=None)
        return plan if plan._has_choices and view.hand else None

    def follow(self, view: View) -> tuple[Move | None, Self | None]:
        board = view.board
        due = self.lead if self.lead and self.lead.trick == view.coming_trick else None
        if board.to_draw:
            reason = Phrase("You won trick {trick} and must draw, so **{play}** was not played.")
            raise plans.PlanDropped(self._about(reason, board.trick.number))
        if not board.trick.turns and self.trick is not None:
            return due and Play(due.places[0], due.numbers), None
        for play in self.plays:
            if not board.objection(view.me, view.hand, play):
                lead = self.lead and self.lead.after(play)
                return play, lead and type(self)(lead.trick, lead=lead)
        if self.plays and not self.reserve:
            reason = Phrase("**{play}** was too weak for trick {trick}.")
            raise plans.PlanDropped(self._about(reason, board.trick.number))
        return self.reserve, None

    def remark(self, view: View) -> Phrase | None:
        if self.trick and self.trick < view.coming_trick and (self.plays or self.reserve):
            reason = Phrase("A Stop ended trick {trick} before **{play}** could be played.")
            return self._about(reason, self.trick)
        if not view.hand:
            return None
        lead = type(self)(self.trick, lead=self.lead)
        if self.lead and self.kept(view) != self:
            reason = Phrase("You did not get to lead trick {trick}, so **{play}** was not played.")
            return lead._about(reason, self.lead.trick)
        move, rest = self.follow(view)
        if move is None:
            reason = Phrase("You lead trick {trick}, but **{play}** was chosen for following.")
            return self._about(reason, view.coming_trick)
        if self.lead and rest is None and view.board.trick.turns:
            reason = Phrase("Leading **{play}** in trick {trick} needed another play before it.")
            return lead._about(reason, self.lead.trick)
        return None

    def forestalled(self) -> Phrase | None:
        trick = self.lead.trick if self.lead and not (self.plays or self.reserve) else self.trick
        reason = Phrase("The round ended before **{play}** could be played in trick {trick}.")
        return self._about(reason, trick) if trick else super().forestalled()

    def _about(self, reason: Phrase, trick: int) -> Phrase:
        """Fill in a reason with the trick, and with the plan's last play or else what it has."""
        if self.reserve and not self.plays:
            play = Phrase("Take {card}", card=card_named(self.reserve.card))
        else:
            last = self.plays[-1] if self.plays else self.lead
            assert last is not None
            play = named(last.numbers, last.numbers)
        return Phrase(reason.english, trick=trick, play=play)

    def possible_leads(self, view: View) -> list[Lead]:
        """Return the leads that the viewer could make after their winning or planned plays."""
        trick, hand = view.board.trick, view.hand
        everywhere = tuple(range(len(hand)))
        played = any(play.seat == view.seat for play in trick.plays)
        if played and (trick.winner == view.seat or not view.hand_sizes[trick.winner]):
            number, leftovers = trick.number + 1, [everywhere]
        else:
            plays = (play for play in self.plays if play.numbers != (DRAW,))
            number, leftovers = view.coming_trick + 1, [play.leaves(everywhere) for play in plays]
        if trick.draws and number == trick.number + 1:
            return []  # The winner must draw, which changes their hand before they lead.
        leads = (
            Lead(number, play.numbers, places[play.start : play.end])
            for places in leftovers
            for play in plays_from(tuple(hand[place] for place in places), None)
        )
        return list(dict.fromkeys(leads))


def _power(play: Play) -> tuple[int, int]:
    """Return a play's strength, with Stop and Draw above all, since they can always be played."""
    return strength(play.numbers) or (9, 0)


def _lead(trick: str, cards: str, places: str) -> Lead:
    play = parse(f"play {cards} at 1")
    assert isinstance(play, Play)
    lead = Lead(int(trick), play.numbers, tuple(int(place) - 1 for place in places.split()))
    if len(lead.places) != len(lead.numbers):
        raise plans.MalformedPlan(cards)
    return lead
