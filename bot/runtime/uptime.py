"""When the bot could not be reached. That time is charged to nobody."""

import time
from collections.abc import Callable
from enum import Enum, auto
from math import inf

from bot.tables.hours import DAY, MINUTE, Span
from data.store import Store
from data.uptime import WHOLE_BOT, Outage, Shard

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
        self._outages: list[Outage] = []
        self._saved: list[Outage] = []
        self.shards_down: dict[Shard, float] = {}  # since when
        self._lost: set[Link] = set()
        # These are called when every link is back, and when the date is found to have jumped.
        self.on_recovery: list[Callable[[], None]] = []
        self._seen = now(), self._ticks()
        self._expected_by = inf
        self._beaten_at = -inf
        self._set_back = False
        self.down_since: float | None = None

    def is_lost(self, link: Link) -> bool:
        return link in self._lost

    async def load(self) -> None:
        """Read the stored outages, and count the bot as down since its last heartbeat."""
        self._outages = self._saved = await self._store.uptime.outages()
        self._lost.add(Link.GATEWAY)
        self.down_since = float(await self._store.fact(HEARTBEAT) or self._now())
        if max([self.down_since, *(outage.ended for outage in self._outages)]) > self._now():
            self._clock_set_back()

    def outages(self, guild_id: int | None) -> list[Span]:
        """Return a server's outages that have ended, in order."""
        self._detect_clock_jump()
        return [(began, ended) for began, ended, shard in self._outages if shard.serves(guild_id)]

    def out_of_reach_since(self, guild_id: int | None) -> float | None:
        """Return when a server's present outage began, if it has one."""
        own = (since for shard, since in self.shards_down.items() if shard.serves(guild_id))
        return min(filter(None, (self.down_since, *own)), default=None)

    def set_shards_down(self, down: set[Shard]) -> None:
        self._detect_clock_jump()
        before, now = self.shards_down, self._now()
        self.shards_down = {shard: before.get(shard, now) for shard in down}
        if back := before.keys() - down:
            for shard in back:
                self._add(before[shard], now, shard)
            self._tell_listeners()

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
        self._detect_clock_jump()
        ended, now = self._outages, self._now()
        # A shard's outage is stored as far as it has got, in case the bot stops before it ends.
        outages = [*ended, *(Outage(at, now, s) for s, at in self.shards_down.items())]
        beating = self.down_since is None and not 0 <= now - self._beaten_at < MINUTE
        # They go first, since the heartbeat would hide one that was not saved.
        if ended != self._saved or (beating and self.shards_down):
            await self._store.uptime.save(outages)
            self._saved = ended
        if beating:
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

    def _add(self, began: float, ended: float, shard: Shard = WHOLE_BOT) -> None:
        if ended - began >= _SHORTEST:
            # No clock runs during an outage, so its length does not age the others.
            horizon = began - _REMEMBERED - sum(o.ended - o.began for o in self._outages)
            kept = (outage for outage in self._outages if outage.ended > horizon)
            self._outages = sorted([*kept, Outage(began, ended, shard)])

    def _clock_set_back(self) -> None:
        now, self._set_back = self._now(), True
        self._outages = [
            o._replace(ended=min(o.ended, now)) for o in self._outages if o.began < now
        ]
        self.shards_down = {shard: min(at, now) for shard, at in self.shards_down.items()}
        self.down_since = self.down_since and min(self.down_since, now)

    def _tell_listeners(self) -> None:
        for listener in self.on_recovery:
            listener()
