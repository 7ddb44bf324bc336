"""Which call a subject needs next. These are the rules of the channel, and they do no I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.delivery import priorities
from bot.delivery.subject import Report, Subject
from bot.tables.clock import SLACK
from bot.tables.hours import HOUR, MINUTE
from data.delivery import Delivery, Notice, Posted, Reason, Route
from data.records import Pings, Preferences

GRACE_SECONDS = 20  # for someone who is looking to answer, before they are pinged

_MOST_MENTIONS = 50
# These never go on a post, which is for whoever its subject is waiting for.
_ASIDE = (
    *(Reason.ROUND, Reason.STOOD_IN, Reason.OUT, Reason.READY, Reason.EXPIRING),
    *(Reason.CANCELLED, Reason.PAUSED, Reason.SEATS, Reason.REMOVED),
    *(Reason.DECLINED, Reason.SILENT),
)


class Kind(Enum):
    DIRECT = auto()
    SHORT = auto()  # a ping in a message of its own
    POST = auto()
    EDIT = auto()


@dataclass(frozen=True)
class Call:
    kind: Kind
    channel_id: int
    replaces: int | None  # the id of the subject's post
    pings: Sequence[Notice] = ()
    muted: Sequence[Notice] = ()  # of people without pings, whom the post itself tells
    priority: float = field(default=priorities.EDIT, compare=False)

    @property
    def report(self) -> Report:
        """What the subject is to hear once this call has been made."""
        posted = self.kind is Kind.POST
        return Report([*self.pings, *self.muted], posted or self.kind is Kind.EDIT, posted)

    def made(self, sent: Posted | None, revision: int, delivery: Delivery) -> Delivery:
        """Record this call, which was composed at that revision and has `sent` any new message."""
        stays = self.kind is Kind.DIRECT or any(n.reason is Reason.ROUND_END for n in self.pings)
        gone = self.pings if stays else self.muted
        delivery = delivery.without(lambda notice: notice.among(gone))
        if self.kind is Kind.EDIT and delivery.message_id == self.replaces:
            return replace(delivery, shown_revision=revision)
        if sent is None or stays:
            return delivery
        carried = self.pings or delivery.mentioned
        delivery = delivery.amending(carried, message_id=sent.message_id, not_before=None)
        if self.kind is Kind.SHORT:
            return delivery.with_others([sent])
        return replace(delivery.with_post(sent), shown_revision=revision, retry_at=None)


@dataclass
class Situation:
    subject: Subject
    delivery: Delivery
    preferences: Mapping[int, Preferences]  # of the subject's people, and of its notices' readers
    now: float

    def holds(self) -> dict[Notice, float | None]:
        held_until, unsent = self.subject.held_until, self.delivery.unsent
        return {n: held_until(n, self.preferences[n.person], self.now) for n in unsent}

    def grace_left(self, notice: Notice) -> float:
        since = self.subject.in_view_since(notice)
        left = 0 if since is None else since + GRACE_SECONDS - self.now
        return left if SLACK < left <= GRACE_SECONDS else 0

    def ready(self, way: Pings) -> list[Notice]:
        """Return the notices that can go now, for those who are to get them in this way."""
        return [
            notice
            for notice, held in self.holds().items()
            if not (held or self.grace_left(notice)) and self.subject.can_tell(notice)
            if self._way_of(notice) is way
        ]

    @property
    def refused(self) -> bool:
        """True until it is time to try the channel again. A longer wait is from a wrong date."""
        longest = self.wait_after_refusal() + SLACK
        return SLACK < (self.delivery.retry_at or 0) - self.now <= longest

    def wait_after_refusal(self) -> float:
        """Return the wait before a retry: doubling up to an hour, then an hour for each day."""
        so_far = self.now - (self.delivery.refused_at or self.now)
        return min(max(MINUTE, so_far), max(HOUR, so_far / 24))

    def next_call(self) -> Call | None:
        delivery, muted = self.delivery, self.ready(Pings.OFF)
        if direct := self.ready(Pings.DM):
            return self._call(Kind.DIRECT, direct[:1])
        spoken = self.ready(Pings.CHANNEL)
        if self.refused:  # plain text may be allowed where a picture is not
            news = [notice for notice in spoken if notice.reason is Reason.PAUSED]
            return self._call(Kind.SHORT, news) if news else None
        batch, trying = first_batch(spoken), delivery.retry_at is not None
        can_edit = delivery.editable and delivery.channel_id == self.subject.channel_id
        if batch and self._goes_apart(batch):
            if not trying and (can_edit or not delivery.behind):
                return self._call(Kind.SHORT, batch)
            batch = []  # the post that they lead to goes first
        if batch or trying or (not can_edit and (muted or delivery.behind)):
            return self._call(Kind.POST, batch, muted)
        return self._call(Kind.EDIT, (), muted) if muted or delivery.behind else None

    def _way_of(self, notice: Notice) -> Pings:
        chosen = self.preferences[notice.person].pings
        in_channel = notice.route is not Route.CHOSEN or self.subject.guild_id is None
        return Pings.CHANNEL if chosen is Pings.DM and in_channel else chosen

    def _goes_apart(self, batch: Sequence[Notice]) -> bool:
        """True if a new post would bury an open hand, or take somebody else's mention away."""
        aside = (*_ASIDE, Reason.ROUND_END, *([Reason.REMINDER] if self.subject.live else []))
        readers = {notice.person for notice in batch}
        return any(
            n.reason in aside or n.route is Route.APART or self.subject.in_view_since(n)
            for n in batch
        ) or any(notice.person not in readers for notice in self.delivery.mentioned)

    def _call(self, kind: Kind, pings: Sequence[Notice], muted: Sequence[Notice] = ()) -> Call:
        subject, post = self.subject, self.delivery.message_id
        channel_id = subject.channel_of(pings[0]) if pings else subject.channel_id
        urgency = min(map(self._priority, pings), default=priorities.EDIT)
        priority = priorities.BULK if subject.bulk and post is None else urgency
        return Call(kind, channel_id, post, pings, muted, priority)

    def _priority(self, notice: Notice) -> float:
        if self.subject.live:
            return priorities.LIVE_PING
        if self.now - notice.raised_at > MINUTE:
            return priorities.HELD_PING
        if notice.reason is Reason.REMINDER:
            return priorities.REMINDER
        return priorities.ASIDE if notice.reason in _ASIDE else priorities.PING


def first_batch(notices: Sequence[Notice]) -> list[Notice]:
    """Return the notices that one message can carry, whose first line is true for all of them."""
    first = min((notice.reason for notice in notices), key=list(Reason).index, default=None)
    batch = [notice for notice in notices if notice.reason is first][:_MOST_MENTIONS]
    if first is Reason.ROUND_END:
        return batch[:1]
    return batch + [n for n in notices if n.reason is Reason.HOSTING and n not in batch]
