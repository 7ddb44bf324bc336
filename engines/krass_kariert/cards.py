"""The cards, and the combinations that they make."""

from enum import IntEnum
from functools import cache
from itertools import product
from typing import NamedTuple

Cards = tuple[int, ...]

NUMBERS = range(1, 13)
X, STOP, DRAW = 13, 14, 15
DECK: Cards = (*NUMBERS,) * 4 + (X, STOP, DRAW) * 2
NAMES = {**{number: str(number) for number in NUMBERS}, X: "X", STOP: "Stop", DRAW: "Draw"}
LONGEST = 3


class Kind(IntEnum):
    SINGLE = 1
    RUN_OF_TWO = 2
    PAIR = 3
    RUN_OF_THREE = 4
    THREE_OF_A_KIND = 5


class Strength(NamedTuple):
    """The rank of a combination, which compares by kind and then by highest number."""

    kind: Kind
    high: int


@cache
def strength(numbers: Cards) -> Strength | None:
    """Return the strength of a combination, or None for anything else, such as Stop or Draw."""
    low, high, count = min(numbers), max(numbers), len(numbers)
    if high not in NUMBERS:
        return None
    if low == high:
        return Strength((Kind.SINGLE, Kind.PAIR, Kind.THREE_OF_A_KIND)[count - 1], high)
    if sorted(numbers) == list(range(low, low + count)):
        return Strength(Kind.RUN_OF_TWO if count == 2 else Kind.RUN_OF_THREE, high)
    return None


@cache
def readings(cards: Cards) -> tuple[Cards, ...]:
    """Return each way to play these adjacent cards together, with a number named for every X."""
    if cards in ((STOP,), (DRAW,)):
        return (cards,)

    # Two Xs are named in rising order, since swapping their numbers changes nothing.
    def rising(numbers: Cards) -> bool:
        named = [number for number, card in zip(numbers, cards, strict=True) if card == X]
        return named == sorted(named)

    namings = product(*(NUMBERS if card == X else (card,) for card in cards))
    return tuple(numbers for numbers in namings if strength(numbers) and rising(numbers))


def inserted(hand: Cards, gap: int, card: int) -> Cards:
    return (*hand[:gap], card, *hand[gap:])


def hand_size(players: int) -> int:
    return 7 if players == 5 else 10
