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
    """The card that was drawn."""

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
    """`shown` is empty when the winner was unopposed."""

    round: int
    winner: int
    pot: int
    kobayakawa: int
    shown: tuple[Fighter, ...]


@dataclass(frozen=True)
class WentOut(Event):
    seat: int
