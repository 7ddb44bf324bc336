"""The one timer, which sleeps until the next table is due."""

import asyncio
from collections.abc import Callable
from math import inf

from bot.runtime.autoplay import Autoplay
from bot.runtime.jobs import Jobs
from bot.runtime.privacy import Privacy
from bot.runtime.uptime import Uptime
from bot.tables.clock import SLACK
from bot.tables.hours import DAY, HOUR, MINUTE
from bot.tables.table import Table
from data.store import Store

# It also wakes to beat the heart: often enough for turns, or seldom if only pauses are running.
_BEAT, _IDLE_BEAT, _LONGEST_TURN = 15 * MINUTE, 6 * HOUR, 7 * DAY
_STALLED_AFTER = 5 * MINUTE


class Timer:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        uptime: Uptime,
        autoplay: Autoplay,
        privacy: Privacy,
    ) -> None:
        self._store = store
        self._now = now
        self._uptime = uptime
        self._privacy = privacy
        self._autoplay = autoplay
        self._jobs = Jobs("The timer", self._wake)
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._owed_since: float | None = None  # when a wake began that has not yet succeeded
        self._reachable = False
        self._recovered = False

    @property
    def stalled(self) -> bool:
        return self._now() - min(self._alarm_at, self._owed_since or inf) > _STALLED_AFTER

    def start(self) -> None:
        """Call it whenever Discord becomes reachable."""
        self._reachable = True
        self._jobs.request(0)

    def suspend(self) -> None:
        self._reachable = False
        self._uptime.went_down()

    async def stop(self) -> None:
        self._reachable = False
        if self._alarm:
            self._alarm.cancel()
        await self._jobs.stop(grace_seconds=0)

    def watch(self, table: Table) -> None:
        if table.due_at and not table.awaits_computer:
            self._wake_by(table.due_at)

    def _wake_by(self, at: float) -> None:
        now = self._now()
        at = min(at, now + (_BEAT if at - now < _LONGEST_TURN else _IDLE_BEAT))
        if at <= self._alarm_at and self._reachable:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = at
            delay = max(0, at - now - SLACK / 10)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._jobs.request, 0)

    async def _wake(self, _: int) -> None:
        self._alarm_at = inf
        if not self._reachable:
            return
        now = self._now() + SLACK
        self._owed_since = self._owed_since or now
        try:
            await self._uptime.came_up()
            await self._uptime.beat()
            self._wake_by(await self._privacy.delete_departed_servers(now))
            self._wake_by(await self._store.next_due(now) or inf)
            due = await self._store.due(now)
            behind = [] if self._recovered else await self._store.behind()
        except Exception:
            self._wake_by(now + MINUTE)  # unlike a table's jobs, the timer never gives up
            raise
        await self._autoplay.request_all(
            dict.fromkeys(behind + due), after_crash=not self._recovered
        )
        self._recovered, self._owed_since = True, None
