"""The most points, income and honor that one placement from a hand can get on a board.

A plan keeps the outlook that it was made with, and asks its owner again once that has improved.
"""

from functools import cache
from typing import NamedTuple, Self

from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Place
from engines.gunkimono.tiles import TROOPS, Tile
from engines.phrases import Phrase

# A gain of up to this much is too small to ask the player again.
_POINTS, _INCOME, _HONOR = 3, 2, 1


class Outlook(NamedTuple):
    strongholds: int  # This counts every player's strongholds.
    points: int  # The best placement scores this many more points than the planned one.
    income: int  # The best placement for income pays this much more than the planned one.
    honor: tuple[int, ...]  # This is the most honor that one placement can give each troop.

    @classmethod
    def of(cls, board: Board, hand: tuple[Tile, ...], planned: Place) -> Self:
        field, yield_of = board.field, cache(board.yield_of)  # Many placements share a half.
        own = [(square, field.troop_at(square)) for square in board.army.strongholds]
        honor = [0] * len(TROOPS)

        def gains(place: Place) -> tuple[int, int]:
            halves = list(zip(place.tile, place.squares, strict=True))
            covered, points, income = 1 << place.squares[0] | 1 << place.squares[-1], 0, 0
            for half, square in halves:
                gain = yield_of(half, square, covered & field.troops[half.troop])
                points += gain.points
                honor[half.troop] = max(honor[half.troop], gain.honor)
            for stronghold, troop in own:
                added = sum(1 << square for half, square in halves if half.troop == troop)
                group = sq.connected(1 << stronghold, field.troops[troop] & ~covered | added)
                income += group.bit_count()
            return points, income

        mine = gains(planned)
        every = [mine, *map(gains, board.placements(hand, every_support=False))]
        points, income = map(max, zip(*every, strict=True))
        return cls(field.fortified.bit_count(), points - mine[0], income - mine[1], tuple(honor))

    @classmethod
    def parse(cls, text: str) -> Self:
        strongholds, points, income, *honor = map(int, text.split())
        return cls(strongholds, points, income, tuple(honor))

    def __str__(self) -> str:
        return " ".join(map(str, (self.strongholds, self.points, self.income, *self.honor)))

    def opening_since(self, earlier: "Outlook") -> Phrase | None:
        """Return a message about what has opened up since the earlier outlook, or None."""
        if self.strongholds > earlier.strongholds:
            return Phrase("A stronghold has been built since you chose.")
        if self.points > earlier.points + _POINTS:
            return Phrase("You can now score more points elsewhere.")
        if self.income > earlier.income + _INCOME:
            return Phrase("You can now add more to your strongholds' groups.")
        if any(now > then + _HONOR for now, then in zip(self.honor, earlier.honor, strict=True)):
            return Phrase("You can now score more honor than when you chose.")
        return None
