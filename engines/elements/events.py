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
class Ending(Deed):
    """A move that ends the round."""

    round: int
    winner: int
    points: int


@dataclass(frozen=True)
class Knocked(Ending):
    limit: int
    hands: tuple[tuple[int, ...], ...]
    taken: tuple[tuple[int, ...], ...]

    def cards(self, seat: int) -> tuple[int, ...]:
        return tuple(sorted(self.hands[seat] + self.taken[seat]))

    def total(self, seat: int) -> int:
        return sum(self.cards(seat))


@dataclass(frozen=True)
class GaveUp(Ending):
    pass
