"""Turn order, rankings, and tuples that hold one value for each seat."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")


@cache
def round_the_table(first: int, players: int) -> tuple[int, ...]:
    return tuple((first + step) % players for step in range(players))


def with_item(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def ranked(merits: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Return each seat's place, where the highest merit is first. Ties share, as in 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    """Return the tuple with the first copy of the value removed."""
    index = values.index(value)
    return values[:index] + values[index + 1 :]
