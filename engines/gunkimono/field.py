"""The battlefield: what is visible on each square, how high it lies, and the strongholds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engines.gunkimono import squares as sq
from engines.gunkimono.moves import Place
from engines.gunkimono.squares import Square, Squares
from engines.gunkimono.tiles import TROOPS, Troop


@dataclass(frozen=True)
class Field:
    troops: tuple[Squares, ...]  # Each troop is on top on these squares.
    levels: tuple[Squares, ...]  # The squares are grouped by height, from the printed board up.
    doubled: Squares = 0  # These show two icons. Other tiles show one, and the printed board none.
    fortified: Squares = 0

    @classmethod
    def printed(cls, rows: Sequence[str]) -> Self:
        troops = tuple(
            sum(
                1 << r * sq.STRIDE + c
                for r, row in enumerate(rows)
                for c, letter in enumerate(row)
                if letter == troop.letter
            )
            for troop in TROOPS
        )
        return cls(troops, (sum(troops),))

    @cached_property
    def squares(self) -> Squares:
        return sum(self.troops)

    def troop_at(self, square: Square) -> Troop:
        return next(troop for troop in TROOPS if self.troops[troop] >> square & 1)

    def height_at(self, square: Square) -> int:
        return next(height for height, level in enumerate(self.levels) if level >> square & 1)

    def icons_in(self, squares: Squares) -> int:
        return (squares & ~self.levels[0]).bit_count() + (squares & self.doubled).bit_count()

    def group_at(self, square: Square) -> Squares:
        return sq.connected(1 << square, self.troops[self.troop_at(square)])

    def groups(self) -> Iterator[Squares]:
        for remaining in self.troops:
            left = remaining
            while left:
                group = sq.connected(left & -left, left)
                yield group
                left ^= group

    def income_at(self, stronghold: Square) -> int:
        return self.group_at(stronghold).bit_count() - 1

    def covered_by(self, place: Place) -> "Field":
        covered = sum(1 << square for square in place.squares)
        troops = [squares & ~covered for squares in self.troops]
        doubled = self.doubled & ~covered
        for (troop, icons), square in zip(place.tile, place.squares, strict=True):
            troops[troop] |= 1 << square
            doubled |= (icons == 2) << square
        height = max(map(self.height_at, place.squares)) + 1
        levels = [level & ~covered for level in self.levels] + [0] * (height == len(self.levels))
        levels[height] |= covered
        return Field(tuple(troops), tuple(levels), doubled, self.fortified)

    def with_stronghold(self, square: Square) -> "Field":
        return replace(self, fortified=self.fortified | 1 << square)

    def would_join_strongholds(self, place: Place) -> bool:
        """Return True if, once the whole tile is laid, one group would have two strongholds."""
        covered = sum(1 << square for square in place.squares)
        for (troop, _), square in zip(place.tile, place.squares, strict=True):
            group = sq.connected(1 << square, self.troops[troop] & ~covered | 1 << square)
            if (group & self.fortified).bit_count() > 1:
                return True
        return False
