"""The handful of placements that the board marks for a tile. They come from its scores alone."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, product
from typing import NamedTuple

from bot.gamekit.scene import Scene
from bot.messages.words import shown_name
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.moves import Place, Reward
from engines.gunkimono.view import View

_LETTERS = "ABCD"
_LEAST_CUT = 2
_NAME = 8  # characters


class Mark(NamedTuple):
    place: Place
    yields: list[Yield]
    incomes: tuple[int, ...]  # what it adds to each seat's
    income: int  # the mover's part of that
    strongholds: int  # that its honor would earn

    @property
    def cut(self) -> int:
        """What it takes from the others' income."""
        return self.income - sum(self.incomes)

    def outdoes(self, other: "Mark") -> bool:
        """True if it is at least as good in every way, so that the other would be no choice."""
        return all(mine >= theirs for mine, theirs in zip(self._gains, other._gains, strict=True))

    @property
    def _gains(self) -> tuple[int, ...]:
        halves = (amount for half in self.yields for amount in (half.points, half.honor))
        return *halves, self.income, self.cut, self.place.support is None

    def worth(self, rewards: Sequence[Reward]) -> float:
        """What it scores in this way, with a rough allowance for the incomes that it changes."""
        return sum(map(Yield.amount, self.yields, rewards)) + 2 * self.income + self.cut / 2

    def facts(self, scene: Scene[View]) -> str:
        """List each half's points or honor, then banners, strongholds, incomes and any support."""
        say, banners = scene.say, sum(half.banner for half in self.yields)
        points, honor = ("+".join(str(h.amount(reward)) for h in self.yields) for reward in Reward)
        incomes = [
            f"{shown_name(player.plain, _NAME)}\xa0{'+' if change > 0 else '−'}{abs(change)}"
            for player, change in zip(scene.players, self.incomes, strict=True)
            if change
        ]
        facts = (
            say("{points} points or {honor} honor", points=points, honor=honor),
            banners and say("{n} banner", "{n} banners", n=banners),
            self.strongholds and say("{n} stronghold", "{n} strongholds", n=self.strongholds),
            incomes and say("income: {changes}", changes=", ".join(incomes)),
            self.place.support is not None and say("needs a support"),
        )
        return " · ".join(map(str, filter(None, facts)))


def marked(board: Board, legal: Sequence[Place]) -> dict[str, Mark]:
    """Take in turn the best for each aim, unless an earlier mark overlaps or outdoes it."""
    free, found = _marks(board, legal), list[Mark]()
    ways = sorted(product(Reward, repeat=len(legal[0].tile)), key=lambda way: len(set(way)))
    aims: list[Callable[[Mark], float]] = [partial(Mark.worth, rewards=way) for way in ways]
    if any(mark.cut >= _LEAST_CUT for mark in free):
        aims.insert(2, lambda mark: mark.cut)
    for _, aim in zip(_LETTERS, cycle(aims), strict=False):
        if free:
            found.append(best := max(free, key=partial(_merit, aim)))
            apart = (mark for mark in free if not {*mark.place.squares} & {*best.place.squares})
            free = [mark for mark in apart if not best.outdoes(mark)]
    return dict(zip(_LETTERS, found, strict=False))


def _merit(aim: Callable[[Mark], float], mark: Mark) -> tuple[float, bool, int]:
    """A support counts as one off, since it costs a small tile."""
    level = mark.place.support is None
    rest = sum(half.points + half.honor for half in mark.yields) + mark.income + mark.cut
    return aim(mark) - (not level), level, rest


def _marks(board: Board, legal: Sequence[Place]) -> list[Mark]:
    groups = sum(map(board.field.group_at, sq.each(board.field.fortified)))
    near, army = groups | sq.beside(groups), board.army

    def mark(place: Place) -> Mark:
        yields, incomes, honor = board.yields(place), [0] * len(board.armies), list(army.honor)
        if any(near >> square & 1 for square in place.squares):
            for owner, before, after in board.shifts(place):
                incomes[owner] += after - before
        for half in yields:
            honor[half.troop] += half.honor
        earned = sum(min(army.honor) < row <= min(honor) for row in board.rules.stronghold_rows)
        return Mark(place, yields, tuple(incomes), incomes[board.seat], earned)

    return list(map(mark, legal))
