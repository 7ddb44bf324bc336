"""What happens in a game of Kobayakawa."""

from dataclasses import dataclass

from engines.events import Deed, Event, Secret
from engines.kobayakawa.showdown import Fighter


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int
    kobayakawa: int


@dataclass(frozen=True)
class Dealt(Secret):
    card: int


@dataclass(frozen=True)
class Received(Secret):
    """A seat drew this card, which nobody else saw."""

    card: int


@dataclass(frozen=True)
class Drew(Deed):
    pass


@dataclass(frozen=True)
class Discarded(Deed):
    card: int


@dataclass(frozen=True)
class Replaced(Deed):
    old: int
    new: int


@dataclass(frozen=True)
class Fought(Deed):
    bid: int


@dataclass(frozen=True)
class Passed(Deed):
    pass


@dataclass(frozen=True)
class RoundWon(Event):
    """A seat won the round and its pot. `shown` is empty if the winner was unopposed."""

    round: int
    winner: int
    pot: int
    kobayakawa: int
    shown: tuple[Fighter, ...]


@dataclass(frozen=True)
class WentOut(Event):
    seat: int
