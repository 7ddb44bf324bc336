"""The handful of placements that the board marks for a tile. They come from its scores alone."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, product
from typing import NamedTuple

from bot.messages.language import Language
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Place, Reward

_LETTERS = "ABCDE"
_LEAST_CUT = 2


class Mark(NamedTuple):
    place: Place
    yields: list[Yield]
    income: int  # what it adds to the pay of the mover's strongholds
    cut: int  # what it takes from that of the others'

    def scoring(self, rewards: Sequence[Reward]) -> int:
        return sum(map(Yield.amount, self.yields, rewards))

    def label(self, letter: str, say: Language) -> str:
        """Say what the placement is good for, which may be its effect on strongholds."""
        points, honor = (self.scoring([reward] * 2) for reward in Reward)
        if self.income > 0 and self.income >= points:
            words = say("{mark}: your income +{n}", mark=letter, n=self.income)
        elif self.cut >= max(_LEAST_CUT, points):
            words = say("{mark}: their income −{n}", mark=letter, n=self.cut)
        else:
            words = say(
                "{mark}: {n} point/{honor} honor",
                "{mark}: {n} points/{honor} honor",
                mark=letter,
                n=points,
                honor=honor,
            )
        return words if self.place.support is None else say("{label}, support", label=words)


def marked(board: Board, legal: Sequence[Place]) -> dict[str, Mark]:
    """Take in turn the best for each aim, such that no two overlap."""
    free, found = _marks(board, legal), list[Mark]()
    ways = sorted(product(Reward, repeat=len(legal[0].tile)), key=lambda way: len(set(way)))
    aims: list[Callable[[Mark], int]] = [partial(Mark.scoring, rewards=way) for way in ways]
    if any(mark.cut >= _LEAST_CUT for mark in free):
        aims.insert(2, lambda mark: mark.cut)
    if any(mark.income > 0 for mark in free):
        aims.insert(0, lambda mark: mark.income)
    for _, aim in zip(_LETTERS, cycle(aims), strict=False):
        if free:
            found.append(best := max(free, key=partial(_merit, aim)))
            free = [mark for mark in free if not {*mark.place.squares} & {*best.place.squares}]
    return dict(zip(_LETTERS, found, strict=False))


def _merit(aim: Callable[[Mark], int], mark: Mark) -> tuple[int, bool, int]:
    """A support counts as one off, since it costs a small tile, and so does each lost income."""
    level = mark.place.support is None
    rest = sum(half.points + half.honor for half in mark.yields) + mark.income + mark.cut
    return aim(mark) - (not level) + min(0, mark.income), level, rest


def _marks(board: Board, legal: Sequence[Place]) -> list[Mark]:
    field, incomes = board.field, list(map(board.income, range(len(board.armies))))
    groups = sum(map(field.group_at, sq.each(field.fortified)))
    near = groups | sq.beside(groups)

    def mark(place: Place) -> Mark:
        if not any(near >> square & 1 for square in place.squares):
            return Mark(place, board.yields(place), 0, 0)
        after = field.covered_by(place)
        changes = [
            sum(map(after.income_at, army.strongholds)) - before
            for army, before in zip(board.armies, incomes, strict=True)
        ]
        own = changes[board.seat]
        return Mark(place, board.yields(place), own, own - sum(changes))

    return list(map(mark, legal))
