"""When the bot could not be reached. That time is charged to nobody."""

from collections.abc import Callable

from bot.tables.hours import DAY, MINUTE, Span
from data.store import Store

HEARTBEAT = "alive at"

_REMEMBERED = 90 * DAY  # longer than any clock runs
_SHORTEST = 10  # Discord asks for a quick reconnection every so often


class Uptime:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store = store
        self._now = now
        self._outages: list[Span] = []
        self._down_since: float | None = None
        self._beaten_at = 0.0

    @property
    def down(self) -> bool:
        return self._down_since is not None

    async def load(self) -> None:
        """The bot counts as down from its last heartbeat, which errs in the players' favour."""
        self._outages = await self._store.uptime.outages()
        last_beat = await self._store.fact(HEARTBEAT)
        self._down_since = float(last_beat) if last_beat else self._now()

    def outages(self) -> list[Span]:
        if self._down_since is None or self._now() - self._down_since < _SHORTEST:
            return self._outages
        return [*self._outages, (self._down_since, self._now())]

    def went_down(self) -> None:
        self._down_since = self._down_since or self._now()

    async def came_up(self) -> None:
        known, self._outages, self._down_since = self._outages, self.outages(), None
        if self._outages != known:
            await self._store.uptime.add_outage(*self._outages[-1], self._now() - _REMEMBERED)

    async def beat(self) -> None:
        now = self._now()
        if not self.down and now - self._beaten_at >= MINUTE:
            self._beaten_at = now
            await self._store.set_fact(HEARTBEAT, repr(now))
