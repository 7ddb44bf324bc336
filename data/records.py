"""What is stored. Times are seconds since 1970, and the enums' values are a stored format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

# These are stored in place of a name, and are translated when shown.
FORMER_PLAYER = "Former player"  # they have deleted their data
EARLIER_PLAYER = "An earlier player"  # release 0.1.0 kept no name


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # before its last move; the Ending says why


class Ending(StrEnum):
    CANCELLED = "cancelled"
    DESERTED = "deserted"
    FORFEITED = "forfeited"  # all but one have left
    MODERATED = "moderated"
    EXPIRED = "expired"
    CALLED_OFF = "called off"  # by its event, which tells the players itself
    LOST = "lost"  # a restore by release 0.2.0 dropped its result


class Leaving(StrEnum):
    RESIGNED = "resigned"
    REMOVED = "removed"
    MISSED = "missed"  # most of their turns


class Blocked(StrEnum):
    """Why a table's channel cannot be reached."""

    GONE = "gone"
    FORBIDDEN = "forbidden"
    REFUSED = "refused"  # for some other reason than permissions
    BROKEN = "broken"  # its moves cannot be replayed


class Mover(StrEnum):
    PERSON = "person"
    PLAN = "plan"
    STAND_IN = "stand-in"  # for a missed turn
    EXCUSED = "excused"  # a stand-in that the others called, or one during a vacation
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
    vacations: tuple[tuple[float, float], ...] = ()  # taken with `/away`, oldest first
    asked: bool = False  # they have been offered quiet hours
    text_display: bool = False  # private screens have words in place of pictures
    confirms: bool = False  # a move is previewed before it is made
    invitations: bool = True  # an invitation pings them
    language: str = ""  # if they have chosen one
    discord_language: str = ""  # at their last click, if Kamon speaks it and it is not English


@dataclass(frozen=True)
class ServerSettings:
    """What `/setup` has chosen."""

    channels: tuple[int, ...] = ()  # where tables may open; anywhere, if none
    threads: bool = False  # each table gets one
    pace: Pace = Pace.DAY
    short: bool = False
    role_id: int | None = None  # to ping when seats open
    role_pinged_at: float | None = None
    language: str = ""  # of public messages, if not the server's Discord language

    @property
    def length(self) -> str:
        return "short" if self.short else "standard"


class Place(NamedTuple):
    """Where a table is, which decides who may be told of it."""

    id: int
    channel_id: int
    parent_id: int | None


class Move(NamedTuple):
    seat: int
    notation: str
    mover: Mover
    ends_turn: bool = True


class Stint(NamedTuple):
    """A person's or a computer's time in a seat that has since changed hands."""

    person: int | None
    name: str
    until: int  # how many moves had been made by then
    anonymous: bool = False  # a person whose id is no longer known


class Leaver(NamedTuple):
    """Someone who has left a running game, and has not taken their seat back."""

    person: int | None  # None once they have deleted their data
    name: str
    seat: int
    leaving: Leaving
    order: int  # higher for those who left later
    played: bool


class Outcome(NamedTuple):
    """How a game ended for one person or computer."""

    person: int | None
    name: str
    seat: int
    place: int | None  # None for someone whom the game does not count for
    leaving: Leaving | None = None
    rating: int | None = None  # as shown after the game, if that was rated
    gain: int | None = None  # None while the rating is provisional
    wins: int | None = None  # among just these people, if they have played together before
    anonymous: bool = False

    @property
    def won(self) -> bool:
        return self.place == 1 and self.leaving is None

    @property
    def left(self) -> bool:
        return self.leaving in (Leaving.RESIGNED, Leaving.REMOVED)


@dataclass(frozen=True)
class Seat:
    name: str
    person: int | None = None
    level: str = "normal"  # of the computer that plays it, if one does
    stints: tuple[Stint, ...] = ()  # oldest first
    missed: int = 0  # turns in a row
    agreed_pace: Pace | None = None  # its person will play at this one, or slower
    vacation_until: float | None = None
    covered: bool = False  # the others have agreed to a stand-in for that vacation
    plan: str = field(default="", repr=False)
    dropped: str = field(default="", repr=False)  # why the last plan did not run: a stored Phrase
    committed: str = field(default="", repr=False)  # a move that binds the seat for this round
    automatic: bool = False  # Kamon has seated its person, who may not know of it until the deal
    left_as: int = 0  # the order of its person's leaving, if they have taken it back
    events_seen: int | None = 0  # at its person's last look; release 0.1.0 did not record that
    anonymous: bool = False


def is_computer(holder: Seat | Stint | Outcome) -> bool:
    return holder.person is None and not holder.anonymous


@dataclass(frozen=True)
class TurnClock:
    """The clock of the person whose turn it is. It is blank while no person is awaited."""

    waiting_for: int | None = None
    unnotified_since: float | None = None  # the turn's start, or the end of their vacation
    notified_at: float | None = None  # it runs from then, and not at all before
    promised: float | None = None  # the deadline is no earlier, even if quiet hours are dropped
    deadline: float | None = None
    asleep: bool = False  # so they will not be told yet
    reminded: bool = False  # it is time for their reminder, or for a lobby's last warning
    warned: bool = False  # that reminder has reached them
    extended: bool = False  # another player has given more time
    votes: tuple[int, ...] = ()  # who has voted for the stand-in


@dataclass(frozen=True)
class Terms:
    """What a feature changes about a table that it opens. The defaults are an ordinary table's."""

    event: str = ""  # the feature's own word for its tables
    event_id: int | None = None
    event_game: int | None = None  # which of that event's games this is
    title: str = ""  # a stored Phrase, shown under the game's name
    hints: bool = True
    holidays: bool = True  # the table waits for people who are away
    takeovers: bool = True  # a seat that has been left can be taken
    private: bool = False  # it has no public message or pings, and is in no list or statistic
    sealed_until: float = 0  # its seed stays secret until then, even once it has ended


@dataclass(frozen=True, kw_only=True)
class TableRecord:
    id: int
    game_id: str
    rules_version: int
    options: Mapping[str, Any]
    seed: bytes = field(repr=False)
    guild_id: int | None = None
    channel_id: int = 0  # none, at a table that only computers or a lesson use
    opened_at: float = 0
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...] = field(default=(), repr=False)
    parent_id: int | None = None  # of its channel, if that is a public thread
    own_thread: bool = False  # its channel is a thread that was opened for its players
    status: Status = Status.LOBBY
    ending: Ending | None = None
    ended_at: float | None = None  # release 0.1.0 did not record it
    invited: tuple[int, ...] = ()
    guest_names: tuple[tuple[int, str], ...] = ()  # release 0.1.0 kept none
    turned_down: tuple[int, ...] = ()  # who has left the lobby, or given up their invitation
    invitation_only: bool = False
    level: str = "normal"  # of the computers that are yet to be seated
    friendly: bool = False  # it is not rated, and everyone has Hint
    removed: tuple[int, ...] = ()  # ids or pseudonyms, which may never sit here again
    erased: tuple[int, ...] = ()  # pseudonyms of its deleted players, while the game runs
    leavers: tuple[Leaver, ...] = ()
    ready_since: float | None = None  # the lobby has been waiting for nobody, or its time is up
    host_called: bool = False  # it has been so before, and its host knows
    rematch_of: int | None = None
    round_start: int = 0  # how many moves had been made when this round was dealt
    pace: Pace = Pace.DAY
    due_at: float | None = None  # when the table next goes on without a click
    paused_at: float | None = None
    blocked: Blocked | None = None
    last_clicker: int | None = None  # they may see what follows in their click's answer
    standing_in: Mover | None = None  # a computer is to play this one turn for its person
    pressed: tuple[int, ...] = ()  # who has pressed anything here since the deal
    result: tuple[Outcome, ...] = ()  # best first; empty until the end, or if there is none
    hinted: tuple[int, ...] = ()  # how many moves had been made whenever Hint was pressed
    rewound: bool = False  # by a restore, so its players may have seen what is to come
    terms: Terms = Terms()
    clock: TurnClock = TurnClock()

    @property
    def players(self) -> list[int]:
        """Everyone who has a seat, or has left one since the deal."""
        held: tuple[Seat | Leaver, ...] = (*self.seats, *self.leavers)
        return [each.person for each in held if each.person is not None]
