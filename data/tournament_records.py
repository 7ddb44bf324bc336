"""What is stored of a tournament. Its JSON is a stored format, so a new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from data.records import Pace


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"


@dataclass(frozen=True)
class Entrant:
    user_id: int | None  # None once they have had their data deleted
    name: str
    out: bool = False  # withdrawn or removed, after sign-up

    @property
    def person(self) -> int | None:
        return self.user_id


@dataclass(frozen=True)
class Fixture:
    """One game. Each seat has an entrant's index, or None for a computer. The first begins."""

    seats: tuple[int | None, ...]
    # Set once the game is over. A seat has None if the game does not count for it.
    points: tuple[int | None, ...] | None = None
    winners: tuple[int, ...] = ()  # seats


@dataclass(frozen=True, kw_only=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # of its channel, if that is a public thread
    organiser: int | None  # an id or a pseudonym
    name: str
    game_id: str
    options: Mapping[str, Any]
    pace: Pace
    games_each: int
    closes_at: float
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    removed: tuple[int, ...] = ()  # ids or pseudonyms, which cannot join again
    erased: tuple[int, ...] = ()  # pseudonyms of its deleted players, while it runs
    to_tell: tuple[int, ...] = ()  # entrants who have yet to hear that it is cancelled
    fixtures: tuple[Fixture, ...] = ()
    opened: int = 0  # how many fixtures have been given their tables
    champions: tuple[int, ...] = ()  # entrants
    revision: int = 1
    shown_revision: int = 0
    message_id: int | None = None
    buried: bool = False  # its message is to be posted anew
    old_message_id: int | None = None  # to be deleted
    announced: bool = False
    settled: bool = False  # it is over, and nothing is left to do

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)
