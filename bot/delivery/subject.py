"""What the dispatcher needs to know of anything that has a public message."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from bot.messages.blocks import Post
from bot.runtime.outbox import Amendment, Outbox
from bot.tables.clock import asleep_until
from data.delivery import Key, Notice, Reason
from data.records import Blocked, Preferences


class Report(NamedTuple):
    """All that a subject hears back from a call."""

    told: Sequence[Notice] = ()
    shown: bool = False  # by its post
    reached: bool = False  # its channel takes posts
    refused: Blocked | None = None
    refused_at: float | None = None  # for the first time, if this is not the first


class Subject:
    """A table, a tournament or a day's deal, as it is at one moment.

    Its owner adds a function that loads it to `Dispatcher.subjects`.
    """

    key: Key
    guild_id: int | None
    channel_id: int
    parent_id: int | None = None  # of its channel, if that is a public thread
    people: Sequence[int] = ()  # who hear of it if its channel cannot be reached
    control_prefix = ""  # by which its messages can be found, if a crash has left any unrecorded
    live = False
    bulk = False  # it is one of many whose first posts are made together
    loud = False  # its first post is not silent, even though it pings nobody
    worth_reposting = True  # if its post has been deleted
    patience = inf  # the seconds for which a channel that refuses its calls is tried again
    about_to_change = False  # so that an edit now would soon be outdated

    async def post(self, mentions: Sequence[Notice], arrival: Report) -> Callable[[], Post]:
        """Return what draws the post, as the subject will be once it has heard of its arrival."""
        raise NotImplementedError

    async def ping(self, notices: Sequence[Notice], *, direct: bool) -> Post:
        """Write a short message or a direct one, which a subject that has notices must do."""
        raise NotImplementedError

    async def hear(self, report: Report, amend: Amendment, outbox: Outbox) -> None:
        """Save what follows from a call, in one transaction with its delivery."""
        await outbox.change(self.key, amend)

    async def settle(self) -> None:
        """Wait for whatever is under way that may save a ping."""

    def held_until(self, notice: Notice, preferences: Preferences, now: float) -> float | None:
        """Return when the reader's quiet hours or vacation end, if they hold this notice back."""
        return asleep_until(preferences, now)

    def in_view_since(self, notice: Notice) -> float | None:
        """Return since when the reader has had the news in front of them, if they have."""
        return None

    def can_tell(self, notice: Notice) -> bool:
        """False for a notice that the next change of the subject may make needless."""
        return True

    def channel_of(self, notice: Notice) -> int:
        """A role is pinged outside any thread, which a ping would add all its members to."""
        outside = self.parent_id if notice.reason is Reason.SEATS else None
        return outside or self.channel_id
