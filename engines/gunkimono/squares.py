"""Squares as numbers, and sets of squares as the bits of an integer.

Rows are ten bits apart, so that an unused column keeps a row from touching the next.
"""

from collections.abc import Iterator

Square = int
Squares = int

STRIDE = 10
NORTH, EAST, SOUTH, WEST = DIRECTIONS = (-STRIDE, 1, STRIDE, -1)
COLUMNS = "abcdefghi"
PATTERN = "[a-i][1-9]"


def name(square: Square) -> str:
    row, column = divmod(square, STRIDE)
    return f"{COLUMNS[column]}{row + 1}"


def named(text: str) -> Square:
    return (int(text[1]) - 1) * STRIDE + COLUMNS.index(text[0])


def each(squares: Squares) -> Iterator[Square]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


def shifted(squares: Squares, step: int) -> Squares:
    return squares << step if step > 0 else squares >> -step


def beside(squares: Squares) -> Squares:
    return squares << 1 | squares >> 1 | squares << STRIDE | squares >> STRIDE


def connected(start: Squares, within: Squares) -> Squares:
    """Return the squares of `within` that are joined to `start`, edge to edge."""
    while True:
        grown = (start | start << 1 | start >> 1 | start << STRIDE | start >> STRIDE) & within
        if grown == start:
            return start
        start = grown
