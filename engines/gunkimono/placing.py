"""The rules for where a tile may go: checking one placement, and listing all the legal ones."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from engines.gunkimono import squares as sq
from engines.gunkimono.field import Field
from engines.gunkimono.moves import Place
from engines.gunkimono.squares import Squares
from engines.gunkimono.tiles import TROOPS, Tile, Troop, small
from engines.phrases import Phrase


def objection(field: Field, place: Place) -> Phrase | None:
    """Return the reason why the tile cannot be placed there, or None if it can."""
    if len(place.squares) != len(place.tile):
        return Phrase("A large tile covers two squares, and a small tile one.")
    if not all(square >= 0 and field.squares >> square & 1 for square in place.squares):
        return Phrase("The tile must lie wholly on the board.")
    first, last = place.squares[0], place.squares[-1]
    ends = {"one": sq.name(first), "other": sq.name(last)}
    if len(place.squares) == 2 and last - first not in sq.DIRECTIONS:
        return Phrase("{one} and {other} do not share an edge.", **ends)
    for (troop, _), square in zip(place.tile, place.squares, strict=True):
        if field.fortified >> square & 1:
            return Phrase(
                "{square} has a stronghold, which cannot be covered.", square=sq.name(square)
            )
        if field.troops[troop] >> square & 1:
            return _own_kind(troop, sq.name(square))
    step = abs(field.height_at(first) - field.height_at(last))
    if step > 1:
        return Phrase(
            "{one} and {other} differ in height by {step}. A support makes up only 1.",
            step=step,
            **ends,
        )
    if step and place.support is None:
        return Phrase(
            "{one} and {other} differ in height, so you need a small tile as a support.", **ends
        )
    if not step and place.support is not None:
        return Phrase("The tile lies level there, so it takes no support.")
    if field.would_join_strongholds(place):
        return Phrase("That would join two groups that each have a stronghold.")
    return None


def _own_kind(troop: Troop, square: str) -> Phrase:
    return (
        Phrase("{square} shows infantry: no half may cover its own kind.", square=square),
        Phrase("{square} shows archers: no half may cover its own kind.", square=square),
        Phrase("{square} shows spearmen: no half may cover its own kind.", square=square),
        Phrase("{square} shows cavalry: no half may cover its own kind.", square=square),
        Phrase("{square} shows samurai: no half may cover its own kind.", square=square),
    )[troop]


class _Batch(NamedTuple):
    """Placements that differ only in their first square."""

    firsts: Squares
    tile: Tile
    step: int
    support: Troop | None

    def at(self, first: sq.Square) -> Place:
        return Place(self.tile, (first, first + self.step) if self.step else (first,), self.support)


class Placements(Sequence[Place]):
    """Every legal placement. There are often a thousand, so each is made only when asked for."""

    def __init__(
        self,
        field: Field,
        large: Sequence[Tile],
        smalls: Sequence[Troop],
        supports: Sequence[Troop],
    ) -> None:
        self._field = field
        self._open = [field.squares & ~field.fortified & ~squares for squares in field.troops]
        self._contested = [self._between_strongholds(troop) for troop in TROOPS]
        self._batches = [self._batch(self._open[troop], small(troop), 0) for troop in smalls]
        for step in sq.DIRECTIONS:
            level, uneven = self._footings(step)
            for tile in dict.fromkeys(large):
                free = self._open[tile[0].troop] & sq.shifted(self._open[tile[1].troop], -step)
                firsts = self._batch(free & (level | uneven), tile, step).firsts
                self._batches.append(_Batch(firsts & level, tile, step, None))
                self._batches += [_Batch(firsts & uneven, tile, step, troop) for troop in supports]
        self._length = sum(batch.firsts.bit_count() for batch in self._batches)

    def _footings(self, step: int) -> tuple[Squares, Squares]:
        """Return the squares level with their neighbour at `step`, and those one level off it."""
        level = uneven = below = 0
        for here in self._field.levels:
            level |= here & sq.shifted(here, -step)
            uneven |= here & sq.shifted(below, -step) | below & sq.shifted(here, -step)
            below = here
        return level, uneven

    def _between_strongholds(self, troop: Troop) -> Squares:
        squares, once, twice = self._field.troops[troop], 0, 0
        for stronghold in sq.each(self._field.fortified & squares):
            border = sq.beside(sq.connected(1 << stronghold, squares))
            once, twice = once | border, twice | once & border
        return twice

    def _batch(self, firsts: Squares, tile: Tile, step: int) -> _Batch:
        """Return a batch of placements from these squares, except any that join two strongholds."""
        batch = _Batch(firsts, tile, step, None)
        risky = self._contested[tile[0].troop] | sq.shifted(self._contested[tile[-1].troop], -step)
        for first in sq.each(firsts & risky):
            firsts ^= self._field.would_join_strongholds(batch.at(first)) << first
        return _Batch(firsts, tile, step, None)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Place]:
        return (batch.at(first) for batch in self._batches for first in sq.each(batch.firsts))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(self._length)[index]
        for batch in self._batches:
            if index < (count := batch.firsts.bit_count()):
                break
            index -= count
        return batch.at(next(islice(sq.each(batch.firsts), index, None)))
