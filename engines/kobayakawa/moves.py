"""Moves and their notation: `draw`, `replace`, `discard 7`, `fight`, `pass`."""

from dataclasses import dataclass
from enum import StrEnum

from engines.contract import MalformedMove

CARDS = range(1, 16)


class Call(StrEnum):
    DRAW = "draw"
    REPLACE = "replace"
    FIGHT = "fight"
    PASS = "pass"


@dataclass(frozen=True)
class Discard:
    card: int

    def __str__(self) -> str:
        return f"discard {self.card}"


Move = Call | Discard

_ALL: tuple[Move, ...] = (*Call, *map(Discard, CARDS))
_BY_NOTATION = {str(move): move for move in _ALL}


def parse(text: str) -> Move:
    try:
        return _BY_NOTATION[text]
    except KeyError:
        raise MalformedMove(f"{text!r} is not a move in Kobayakawa") from None
