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
    EXPIRED = "expired"


class Blocked(StrEnum):
    """Why the table's message cannot be posted."""

    GONE = "gone"
    FORBIDDEN = "forbidden"
    BROKEN = "broken"  # its moves cannot be replayed


class Mover(StrEnum):
    PERSON = "person"
    PLAN = "plan"
    STAND_IN = "stand-in"
    COMPUTER = "computer"


class Pace(StrEnum):
    LIVE = "live"
    DAY = "day"
    SLOW = "slow"


class Pings(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


@dataclass(frozen=True)
class Preferences:
    """A person's settings. Quiet hours are minutes after local midnight, and equal if none."""

    time_zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0
    pings: Pings = Pings.CHANNEL


@dataclass(frozen=True)
class Rating:
    """One person at one game on one server. `mu` and `sigma` are OpenSkill's."""

    user_id: int
    mu: float
    sigma: float
    games: int = 0
    wins: int = 0
    rated_games: int = 0


class Listing(NamedTuple):
    """Enough of an open table to list it without replaying it."""

    id: int
    game_id: str
    guild_id: int | None
    channel_id: int
    status: Status
    waiting_for: int | None
    deadline: float | None
    paused_at: float | None


class Move(NamedTuple):
    seat: int
    notation: str
    mover: Mover
    ends_turn: bool = True


@dataclass(frozen=True)
class Seat:
    name: str
    user_id: int | None = None  # None for a computer that was added in the lobby
    resigned: bool = False
    level: str = "normal"  # of the computer that plays it, if one does
    former: tuple[int, ...] = ()  # who resigned it before its latest holder
    since: int = 0  # how many moves had been made when its latest holder sat down
    erased: bool = False  # a holder has had their data deleted
    missed: int = 0  # turns in a row
    plan: str = field(default="", repr=False)
    dropped: str = field(default="", repr=False)  # why the last plan did not run

    @property
    def person(self) -> int | None:
        """Whose seat this is now, or None if it is a computer's."""
        return None if self.resigned else self.user_id

    @property
    def holders(self) -> tuple[int, ...]:
        """Everyone who has sat here."""
        return self.former if self.user_id is None else (*self.former, self.user_id)


@dataclass(frozen=True)
class TurnClock:
    """The clock of the person whose turn it is. It is blank while no person is awaited."""

    waiting_for: int | None = None
    turn_began_at: float | None = None
    ping_at: float | None = None  # set while their ping waits for quiet hours to end
    remind_at: float | None = None
    deadline: float | None = None
    reminded: bool = False
    impatient: tuple[int, ...] = ()  # who has voted to call the stand-in early


@dataclass(frozen=True)
class Delivery:
    """The public message is behind until `shown_revision` reaches `revision`.

    It is posted anew, rather than edited, when a ping has fallen due since it was last shown.
    """

    revision: int = 1
    pings: int = 0
    held: tuple[int, ...] = ()  # who slept through an invitation or the result
    held_until: float | None = None
    message_id: int | None = None
    message_channel_id: int | None = None
    shown_revision: int = 0
    shown_pings: int = 0
    blocked: Blocked | None = None
    notice_id: int | None = None  # the message that announces a round
    notice_round_start: int | None = None

    @property
    def behind(self) -> bool:
        return self.shown_revision < self.revision

    @property
    def owes_ping(self) -> bool:
        return self.shown_pings < self.pings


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
    invited: tuple[int, ...] = ()
    rematch_of: int | None = None
    round_start: int = 0  # how many moves had been made when this round was dealt
    pace: Pace = Pace.DAY
    due_at: float | None = None  # when the table next goes on without a click
    paused_at: float | None = None
    attending: int | None = None  # who has just clicked, and so needs no ping
    standing_in: bool = False  # a computer is to play this one turn for its person
    clock: TurnClock = TurnClock()
    delivery: Delivery = Delivery()
