"""Moves and their notation. A turn is up to five moves by one seat:

1. `place I1A2 c4 d4` (`… on S` with a support), `place I1 c4` for a small tile, or `pass`
2. `score points honor`, with a word for each half
3. `build c4`, once or twice, or `decline`, if a stronghold has been earned
4. `draw 2` from the row, or `draw stack`, after a large tile
"""

import re
from dataclasses import dataclass
from enum import StrEnum

from engines.contract import MalformedMove
from engines.gunkimono import squares as sq
from engines.gunkimono.tiles import HALF_PATTERN, LETTERS, TROOPS, Tile, Troop, code, decoded


@dataclass(frozen=True, slots=True)
class Place:
    tile: Tile
    squares: tuple[sq.Square, ...]  # Each half of the tile has one square.
    support: Troop | None = None

    def __str__(self) -> str:
        support = "" if self.support is None else f" on {self.support.letter}"
        return f"place {code(self.tile)} {' '.join(map(sq.name, self.squares))}{support}"


class Reward(StrEnum):
    POINTS = "points"
    HONOR = "honor"


@dataclass(frozen=True)
class Score:
    rewards: tuple[Reward, ...]

    def __str__(self) -> str:
        return f"score {' '.join(self.rewards)}"


@dataclass(frozen=True)
class Build:
    square: sq.Square

    def __str__(self) -> str:
        return f"build {sq.name(self.square)}"


@dataclass(frozen=True)
class Draw:
    slot: int | None  # This is a position in the row, or None for the top of the stack.

    def __str__(self) -> str:
        return "draw stack" if self.slot is None else f"draw {self.slot + 1}"


class Call(StrEnum):
    PASS = "pass"
    DECLINE = "decline"


Move = Place | Score | Build | Draw | Call

_HALF, _SQUARE = HALF_PATTERN, sq.PATTERN
_NOTATION = re.compile(
    rf"place (?:{_HALF} {_SQUARE}|{_HALF}{_HALF} {_SQUARE} {_SQUARE}(?: on [{LETTERS}])?)"
    rf"|score(?: points| honor){{1,2}}|build {_SQUARE}|draw (?:[1-3]|stack)|pass|decline"
)


def parse(text: str) -> Move:
    if not _NOTATION.fullmatch(text):
        raise MalformedMove(f"{text!r} is not a move in Gunkimono")
    match text.split():
        case ["place", tile, first, second, "on", support]:
            return Place(
                decoded(tile), (sq.named(first), sq.named(second)), TROOPS[LETTERS.index(support)]
            )
        case ["place", tile, *squares]:
            return Place(decoded(tile), tuple(map(sq.named, squares)))
        case ["score", *rewards]:
            return Score(tuple(map(Reward, rewards)))
        case ["build", square]:
            return Build(sq.named(square))
        case ["draw", slot]:
            return Draw(None if slot == "stack" else int(slot) - 1)
    return Call(text)
