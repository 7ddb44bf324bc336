"""A finished attempt, measured against par."""

from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from bot.tables.table import Table

SEAT = 0  # everyone's


class Card(NamedTuple):
    score: int
    par: int
    marks: Sequence[int]  # for each round: 1 if it brought more than par's did, -1 if less

    @property
    def over_par(self) -> int:
        return self.score - self.par

    @property
    def stars(self) -> int:
        """One for finishing, two for par and three for more, which is alike in every game."""
        return 1 + (self.score >= self.par) + (self.score > self.par)


def scores_at(table: Table) -> list[int]:
    return table.view(None).scores(SEAT)


def card_of(scores: Sequence[int], par: Sequence[int]) -> Card:
    """Compare two running scores. A round that par never reached has brought it nothing."""
    own, pars = ([after - before for before, after in pairwise(each)] for each in (scores, par))
    marks = [(a > b) - (a < b) for a, b in zip(own, chain(pars, repeat(0)), strict=False)]
    return Card(scores[-1], par[-1], marks)
