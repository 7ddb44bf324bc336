"""Moves and their notation: `play 8-10-9 at 3`, `play Stop at 1`, `reserve X at 4`, `insert at 2`.

The notation counts positions from 1, as players do. An X is played as the number named for it.
"""

import re
from dataclasses import dataclass

from engines.contract import MalformedMove
from engines.krass_kariert.cards import NAMES, Cards


@dataclass(frozen=True)
class Play:
    start: int
    numbers: Cards

    def __str__(self) -> str:
        return f"play {'-'.join(NAMES[number] for number in self.numbers)} at {self.start + 1}"

    @property
    def end(self) -> int:
        return self.start + len(self.numbers)

    def leaves(self, hand: Cards) -> Cards:
        return hand[: self.start] + hand[self.end :]


@dataclass(frozen=True)
class Reserve:
    card: int
    gap: int

    def __str__(self) -> str:
        return f"reserve {NAMES[self.card]} at {self.gap + 1}"


@dataclass(frozen=True)
class Insert:
    """The move that puts the card just drawn from the pile into a gap in the hand."""

    gap: int

    def __str__(self) -> str:
        return f"insert at {self.gap + 1}"


Move = Play | Reserve | Insert

_CARDS = {name: card for card, name in NAMES.items()}
_CARD = f"(?:{'|'.join(_CARDS)})"
_MOVE = re.compile(
    rf"(?:play (?P<play>{_CARD}(?:-{_CARD}){{0,2}})|reserve (?P<reserve>{_CARD})|insert)"
    r" at (?P<position>[1-9][0-9]?)"
)


def parse(text: str) -> Move:
    match = _MOVE.fullmatch(text)
    if match is None:
        raise MalformedMove(f"{text!r} is not a move in Krass Kariert")
    index = int(match["position"]) - 1
    if match["play"]:
        return Play(index, tuple(_CARDS[name] for name in match["play"].split("-")))
    return Reserve(_CARDS[match["reserve"]], index) if match["reserve"] else Insert(index)
