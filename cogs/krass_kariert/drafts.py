"""The steps on the way to a move of Krass Kariert. Each travels in a control's id as its `str`."""

import re
from dataclasses import dataclass

from bot.gamekit.controls import draft
from bot.messages.actions import Action, UnknownControl
from engines.krass_kariert.cards import NAMES, Kind
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.view import View


@dataclass(frozen=True)
class Listing:
    """A list of plays, or of the leads that can be planned."""

    kind: Kind | None
    leads: bool = False

    def __str__(self) -> str:
        return f"{'leads' if self.leads else 'plays'} {self.kind or 0}"


@dataclass(frozen=True)
class Naming:
    """Cards with an X, which needs its number."""

    play: Play  # one of their readings

    def __str__(self) -> str:
        return f"x {self.play}"


@dataclass(frozen=True)
class Placing:
    """A reserve or a drawn card, which needs its gap."""

    card: int

    def __str__(self) -> str:
        return f"reserve {NAMES[self.card]}"


Draft = Move | Listing | Naming | Placing  # a move is one to confirm


def drafting(view: View, step: Draft) -> Action:
    """Return a draft action. Out of turn it names its trick, since a Stop may end that early."""
    return draft(step if view.my_turn else f"trick {view.coming_trick};{step}")


def read(view: View, text: str) -> Draft | None:
    if ahead := re.fullmatch(r"trick ([0-9]{1,3});(.*)", text):
        if view.my_turn and ahead[2].startswith("leads"):
            return None
        leading = view.my_turn and not view.board.trick.turns
        text = "" if leading or int(ahead[1]) != view.coming_trick else ahead[2]
    playable = plays(view)
    possible: list[Draft] = [*map(Naming, playable), *map(Placing, to_place(view))]
    possible += map(Listing, Kind if playable else ())
    possible += view.legal_moves() or [Listing(k, leads=True) for k in (None, *Kind)]
    for each in possible:
        if str(each) == text:
            return each
    raise UnknownControl


def plays(view: View) -> list[Play]:
    return [choice for choice in view.choices() if isinstance(choice, Play)]


def to_place(view: View) -> list[int]:
    """List the drawn card, or the reserves that the viewer may take."""
    if view.drawn is not None:
        return [view.drawn]
    return list(dict.fromkeys(m.card for m in view.choices() if isinstance(m, Reserve)))
