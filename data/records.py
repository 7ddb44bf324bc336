"""What is stored. Times are seconds since 1970, and the enums' values are a stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # without a result; the Ending says why


class Ending(StrEnum):
    CANCELLED = "cancelled"
    DESERTED = "deserted"
    MODERATED = "moderated"


class Blocked(StrEnum):
    """Why the table's message cannot be posted."""

    GONE = "gone"
    FORBIDDEN = "forbidden"


class Mover(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"


class Move(NamedTuple):
    seat: int
    notation: str
    mover: Mover


@dataclass(frozen=True)
class Seat:
    name: str
    user_id: int | None = None  # None for a computer that was added in the lobby
    resigned: bool = False

    @property
    def person(self) -> int | None:
        """Whose seat this is now, or None if it is a computer's."""
        return None if self.resigned else self.user_id


@dataclass(frozen=True, kw_only=True)
class TableRecord:
    id: int
    game_id: str
    rules_version: int
    options: Mapping[str, Any]
    seed: bytes = field(repr=False)
    guild_id: int | None
    channel_id: int
    opened_at: float
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...] = field(default=(), repr=False)
    status: Status = Status.LOBBY
    ending: Ending | None = None
    due_at: float | None = None  # when the table next goes on without a click
    attending: int | None = None  # who has just clicked, and so needs no ping

    # The public message is behind until `shown_revision` reaches `revision`. It is posted anew,
    # rather than edited, when somebody has been called since it was last shown.
    revision: int = 1
    calls: int = 0
    message_id: int | None = None
    shown_revision: int = 0
    shown_calls: int = 0
    blocked: Blocked | None = None
