"""Moves and their notation: `play 3`, `take`, `discard 6`, `knock`, `give up`."""

from dataclasses import dataclass
from enum import StrEnum

from engines.contract import MalformedMove


class Call(StrEnum):
    TAKE = "take"
    DISCARD = "discard 6"
    KNOCK = "knock"
    GIVE_UP = "give up"


@dataclass(frozen=True)
class Play:
    card: int

    def __str__(self) -> str:
        return f"play {self.card}"


Move = Call | Play

PLAYS = {card: Play(card) for card in range(1, 7)}
_ALL: tuple[Move, ...] = (*PLAYS.values(), *Call)
_BY_NOTATION = {str(move): move for move in _ALL}


def parse(text: str) -> Move:
    try:
        return _BY_NOTATION[text]
    except KeyError:
        raise MalformedMove(f"{text!r} is not a move in Elements") from None
