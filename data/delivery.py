"""What the outbox keeps of one subject: its post, and the notices that people are to get."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self


class Key(NamedTuple):
    """Names a subject, which is whatever has a public message."""

    kind: str
    id: int

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} {self.id}"


class Reason(StrEnum):
    """What a ping is about. Of several that are ready, the earlier kind is sent first."""

    ROUND_END = "round end"  # pings nobody, and has the round's number in place of a person
    TURN = "turn"
    REMINDER = "reminder"
    OUT = "out"  # of a game that goes on without them
    REMOVED = "removed"
    RESULT = "result"
    CANCELLED = "cancelled"
    ROUND = "round"  # a deal or a lead has given them something to decide ahead
    STOOD_IN = "stood in"
    PACE = "pace"
    INVITED = "invited"
    DECLINED = "declined"  # their invitation has been
    READY = "ready"  # their lobby is
    EXPIRING = "expiring"  # their lobby is
    SILENT = "silent"  # they have been, so they are seated no more
    PAUSED = "paused"
    HOSTING = "hosting"
    SEATS = "seats"  # are open, which is told to a role


class Ping(NamedTuple):
    person: int
    reason: Reason


class Route(StrEnum):
    CHOSEN = "chosen"  # by the notice's reader
    CHANNEL = "channel"  # as a direct message has failed
    APART = "apart"  # from the post, which Discord has found invalid


class Owed(IntEnum):
    """The most pressing kind of call that a subject is owed now."""

    NOTHING, DELETION, MESSAGE = range(3)


class Notice(NamedTuple):
    """A ping in the outbox. Once it is sent in a channel, it stays for as long as it is true."""

    person: int
    reason: Reason
    raised_at: float = 0  # which no earlier notice of its subject shares
    not_before: float | None = None
    message_id: int | None = None  # None until it is sent
    route: Route = Route.CHOSEN

    @property
    def ping(self) -> Ping:
        return Ping(self.person, self.reason)

    def among(self, notices: Iterable["Notice"]) -> bool:
        return any(self[:3] == other[:3] for other in notices)


class Posted(NamedTuple):
    """A message in a channel."""

    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Delivery:
    revision: int = 0  # of what the post is to show
    shown_revision: int = 0
    channel_id: int | None = None  # of the post
    message_id: int | None = None
    editable: bool = True  # not if it is buried, or in Components V2 as release 0.1.0 posted it
    notices: tuple[Notice, ...] = ()
    last_raised_at: float = 0
    others: tuple[Posted, ...] = ()  # each is deleted once no notice is left in it
    refused_at: float | None = None  # since when the channel has been refusing calls
    retry_at: float | None = None  # None again once a post has got through
    in_doubt: bool = False  # a crash may have left a message of its own unrecorded

    @property
    def behind(self) -> bool:
        return self.shown_revision < self.revision

    @property
    def unsent(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.message_id is None]

    @property
    def mentioned(self) -> list[Notice]:
        """The notices that the post carries."""
        return [n for n in self.notices if self.message_id and n.message_id == self.message_id]

    @property
    def obsolete(self) -> list[Posted]:
        in_use = {notice.message_id for notice in self.notices}
        return [posted for posted in self.others if posted.message_id not in in_use]

    @property
    def owed(self) -> Owed:
        to_send = self.behind or self.in_doubt or any(n.not_before is None for n in self.unsent)
        return Owed.MESSAGE if to_send and self.retry_at is None else Owed(bool(self.obsolete))

    @property
    def wake_at(self) -> float | None:
        times = self.retry_at, *(notice.not_before for notice in self.notices)
        return min(filter(None, times), default=None)

    def is_apart(self, notice: Notice) -> bool:
        """True for a notice that has been sent in a short message."""
        return notice.message_id not in (None, self.message_id)

    def outdated(self) -> Self:
        return replace(self, revision=self.revision + 1)

    def buried(self) -> Self:
        """Have the post replaced by a new one at the channel's end, whatever was refused before."""
        return replace(self.outdated(), editable=False, refused_at=None, retry_at=None)

    def given_up(self) -> Self:
        left = self.without(self.unsent.__contains__)
        return replace(left, shown_revision=self.revision, refused_at=None, retry_at=None)

    def retrying(self, now: float) -> Self:
        return replace(self, retry_at=self.retry_at and now)

    def raising(self, pings: Iterable[Ping], now: float) -> Self:
        """Add a notice for each ping, in place of any earlier one like it, sent or not."""
        if not (new := dict.fromkeys(pings)):
            return self
        at = max(now, self.last_raised_at + 0.001)
        kept = (notice for notice in self.notices if notice.ping not in new)
        return replace(self, notices=(*kept, *(Notice(*p, at) for p in new)), last_raised_at=at)

    def without(self, unwanted: Callable[[Notice], object]) -> Self:
        kept = tuple(notice for notice in self.notices if not unwanted(notice))
        return self if kept == self.notices else replace(self, notices=kept)

    def amending(self, notices: Collection[Notice], **changes: object) -> Self:
        amended = (n._replace(**changes) if n.among(notices) else n for n in self.notices)  # type: ignore[arg-type]
        return replace(self, notices=tuple(amended))

    def holding(self, until: Mapping[Notice, float | None]) -> Self:
        held = (n._replace(not_before=until[n]) if n in until else n for n in self.notices)
        return replace(self, notices=tuple(held))

    def with_post(self, posted: Posted) -> Self:
        """Record a new post. The old one is to be deleted, with the notices that it still has."""
        if posted.message_id == self.message_id:
            return self
        old = [Posted(self.channel_id or 0, self.message_id)] if self.message_id else []
        return replace(
            self.without(self.mentioned.__contains__),
            channel_id=posted.channel_id,
            message_id=posted.message_id,
            editable=True,
            others=(*(other for other in self.others if other != posted), *old),
        )

    def with_others(self, messages: Iterable[Posted]) -> Self:
        new = (posted for posted in messages if posted.message_id != self.message_id)
        return replace(self, others=tuple(dict.fromkeys((*self.others, *new))))

    def deleted(self, posted: Posted) -> Self:
        return replace(self, others=tuple(other for other in self.others if other != posted))
