"""What happens in a game of Krass Kariert. No public event holds a position in a hand."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.events import Deed, Event, Secret
from engines.krass_kariert.cards import Cards


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int
    leader: int


@dataclass(frozen=True)
class Dealt(Secret):
    hand: Cards


@dataclass(frozen=True)
class Played(Deed):
    cards: Cards
    numbers: Cards  # These are the cards with each X replaced by the number named for it.
    leads: int = 0  # This is the trick's number if the play opens it, and otherwise 0.


@dataclass(frozen=True)
class TookReserve(Deed):
    card: int


@dataclass(frozen=True)
class TrickWon(Event):
    seat: int
    draws: int


@dataclass(frozen=True)
class Drew(Secret):
    card: int


@dataclass(frozen=True)
class Inserted(Deed):
    pass


@dataclass(frozen=True)
class WentSafe(Event):
    seat: int


class Cause(Enum):
    BUST = auto()
    LAST_WITH_CARDS = auto()
    OUTPLAYED = auto()  # Everyone ran out of cards in the same trick.


@dataclass(frozen=True)
class RoundLost(Event):
    round: int
    cause: Cause
    losers: tuple[int, ...]
    beaten: tuple[int, ...]  # These losers had no life left to give, which ends the game.
