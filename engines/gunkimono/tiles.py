"""Troops and tiles. A large tile is written `I1A2`, and a small one `I1`."""

from enum import IntEnum
from typing import NamedTuple

LETTERS = "IAPCS"
HALF_PATTERN = f"[{LETTERS}][12]"


class Troop(IntEnum):
    INFANTRY = 0
    ARCHERS = 1
    SPEARMEN = 2
    CAVALRY = 3
    SAMURAI = 4

    @property
    def letter(self) -> str:
        return LETTERS[self]


class Half(NamedTuple):
    troop: Troop
    icons: int


Tile = tuple[Half, ...]

TROOPS = tuple(Troop)
END: Tile = ()


def small(troop: Troop) -> Tile:
    return (Half(troop, 1),)


def code(tile: Tile) -> str:
    return "".join(f"{half.troop.letter}{half.icons}" for half in tile)


def decoded(text: str) -> Tile:
    pairs = zip(text[::2], text[1::2], strict=True)
    return tuple(Half(TROOPS[LETTERS.index(letter)], int(icons)) for letter, icons in pairs)
