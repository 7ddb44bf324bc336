"""One trick: once round the table."""

from dataclasses import dataclass

from engines.krass_kariert.cards import DRAW, STOP, Strength, strength
from engines.krass_kariert.events import Played, TookReserve

CARDS_PER_DRAW = 3


@dataclass(frozen=True)
class Trick:
    number: int
    order: tuple[int, ...]  # those who had cards when it began, from its leader
    turns: tuple[Played | TookReserve, ...] = ()

    def then(self, turn: Played | TookReserve) -> "Trick":
        return Trick(self.number, self.order, (*self.turns, turn))

    @property
    def plays(self) -> list[Played]:
        return [turn for turn in self.turns if isinstance(turn, Played)]

    @property
    def combinations(self) -> list[Played]:
        """Strongest first, which is last first, since each had to beat the one before."""
        return [play for play in reversed(self.plays) if play.cards[0] not in (STOP, DRAW)]

    @property
    def to_beat(self) -> Strength | None:
        combinations = self.combinations
        return strength(combinations[0].numbers) if combinations else None

    @property
    def stopped(self) -> bool:
        last = self.turns[-1] if self.turns else None
        return isinstance(last, Played) and last.cards == (STOP,)

    @property
    def next_seat(self) -> int | None:
        return next(iter(self.yet_to_act), None)

    @property
    def yet_to_act(self) -> tuple[int, ...]:
        return () if self.stopped else self.order[len(self.turns) :]

    @property
    def winner(self) -> int:
        """A Stop wins, or else the strongest combination, or else the first Draw."""
        return self.turns[-1].seat if self.stopped else (self.combinations or self.plays)[0].seat

    @property
    def draws(self) -> int:
        """How many cards its winner must draw."""
        return CARDS_PER_DRAW * sum(play.cards == (DRAW,) for play in self.plays)
