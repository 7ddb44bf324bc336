"""A trick, in which each player who has cards gets at most one turn."""

from dataclasses import dataclass

from engines.krass_kariert.cards import DRAW, STOP, Strength, strength
from engines.krass_kariert.events import Played, TookReserve

CARDS_PER_DRAW = 3


@dataclass(frozen=True)
class Trick:
    number: int
    order: tuple[int, ...]  # These seats had cards when the trick began, the leader first.
    turns: tuple[Played | TookReserve, ...] = ()

    def then(self, turn: Played | TookReserve) -> "Trick":
        return Trick(self.number, self.order, (*self.turns, turn))

    @property
    def plays(self) -> list[Played]:
        return [turn for turn in self.turns if isinstance(turn, Played)]

    @property
    def combinations(self) -> list[Played]:
        """The combinations played in this trick, latest and therefore strongest first."""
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
    def yet_to_act(self) -> tuple[int, ...]:
        return () if self.stopped else self.order[len(self.turns) :]

    @property
    def winner(self) -> int:
        """The winning seat, which played a Stop, else the best combination, else the first Draw."""
        return self.turns[-1].seat if self.stopped else (self.combinations or self.plays)[0].seat

    @property
    def draws(self) -> int:
        """The number of cards that the trick's winner must draw."""
        return CARDS_PER_DRAW * sum(play.cards == (DRAW,) for play in self.plays)
