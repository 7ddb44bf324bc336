"""When the bot could not be reached. That time is charged to nobody."""

import time
from collections.abc import Callable
from enum import Enum, auto
from math import inf

from bot.tables.hours import DAY, MINUTE, Span
from data.store import Store

HEARTBEAT = "alive at"

_REMEMBERED = 90 * DAY  # longer than any clock runs
_SHORTEST = 10  # Discord asks for a quick reconnection every so often


class Link(Enum):
    GATEWAY = auto()
    API = auto()


class Uptime:
    """Records outages: a lost link, a machine asleep, or a date that has jumped ahead."""

    def __init__(
        self, store: Store, now: Callable[[], float], ticks: Callable[[], float] | None = None
    ) -> None:
        """`ticks` is a clock that nobody can set, if not the system's."""
        self._store = store
        self._now = now
        self._ticks = ticks or time.monotonic
        self._outages: list[Span] = []
        self._saved: list[Span] = []
        self._lost: set[Link] = set()
        self._listeners: list[Callable[[], None]] = []
        self._seen = now(), self._ticks()
        self._expected_by = inf
        self._beaten_at = -inf
        self._set_back = False
        self.down_since: float | None = None

    def on_recovery(self, listener: Callable[[], None]) -> None:
        """Call this listener when every link is back, and when the date is found to have jumped."""
        self._listeners.append(listener)

    def is_lost(self, link: Link) -> bool:
        return link in self._lost

    async def load(self) -> None:
        """Read the stored outages, and count the bot as down since its last heartbeat."""
        self._outages = self._saved = await self._store.uptime.outages()
        self._lost.add(Link.GATEWAY)
        self.down_since = float(await self._store.fact(HEARTBEAT) or self._now())
        if max([self.down_since, *(end for _, end in self._outages)]) > self._now():
            self._clock_set_back()

    def outages(self) -> list[Span]:
        """Return the outages that have ended, in order."""
        self._detect_clock_jump()
        return self._outages

    def expect_by(self, at: float) -> None:
        """Note when the timer should next wake. Waking much later shows that the machine slept."""
        self._detect_clock_jump()
        self._expected_by = at

    def take_set_back(self) -> bool:
        """True if the date has been set back since this was last asked."""
        set_back, self._set_back = self._set_back, False
        return set_back

    def lost(self, link: Link) -> None:
        self._detect_clock_jump()
        self._lost.add(link)
        self.down_since = self.down_since or self._now()

    def regained(self, link: Link) -> None:
        if link not in self._lost:
            return
        self._detect_clock_jump()
        self._lost.remove(link)
        if not self._lost and self.down_since is not None:
            self._add(self.down_since, self._now())
            self.down_since, self._expected_by = None, inf
            self._tell_listeners()

    async def beat(self) -> None:
        outages, now = self.outages(), self._now()
        if outages != self._saved:  # first, since the heartbeat would hide one that was not saved
            await self._store.uptime.save(outages)
            self._saved = outages
        if self.down_since is None and not 0 <= now - self._beaten_at < MINUTE:
            self._beaten_at = now
            await self._store.set_fact(HEARTBEAT, repr(now))

    def _detect_clock_jump(self) -> None:
        (seen_at, seen_ticks), now, ticks = self._seen, self._now(), self._ticks()
        self._seen = now, ticks
        jump = (now - seen_at) - (ticks - seen_ticks)
        if jump < -_SHORTEST:
            self._clock_set_back()
        elif now > self._expected_by + _SHORTEST:  # on some systems the ticks go on during sleep
            self._add(seen_at, now)
        elif jump > _SHORTEST:
            self._add(now - jump, now)
        else:
            return
        self._expected_by = inf
        self._tell_listeners()

    def _add(self, began: float, ended: float) -> None:
        if ended - began >= _SHORTEST:
            # Measured from its beginning, since its end may be a wrong date.
            kept = (outage for outage in self._outages if outage[1] > began - _REMEMBERED)
            self._outages = sorted([*kept, (began, ended)])

    def _clock_set_back(self) -> None:
        now, self._set_back = self._now(), True
        self._outages = [(began, min(ended, now)) for began, ended in self._outages if began < now]
        self.down_since = self.down_since and min(self.down_since, now)

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()
