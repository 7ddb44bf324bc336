"""What happens in a game of Elements."""

from dataclasses import dataclass

from engines.events import Deed, Event, Secret


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int
    starter: int


@dataclass(frozen=True)
class Dealt(Secret):
    hand: tuple[int, ...]


@dataclass(frozen=True)
class Played(Deed):
    card: int
    limit: int


@dataclass(frozen=True)
class Took(Deed):
    card: int
    limit: int


@dataclass(frozen=True)
class DiscardedSix(Deed):
    pass


@dataclass(frozen=True)
class Knocked(Deed):
    round: int
    limit: int
    hands: tuple[tuple[int, ...], ...]
    taken: tuple[tuple[int, ...], ...]
    winner: int

    def total(self, seat: int) -> int:
        return sum(self.hands[seat]) + sum(self.taken[seat])


@dataclass(frozen=True)
class GaveUp(Deed):
    round: int
