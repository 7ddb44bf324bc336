"""The one timer, which sleeps until the next table or held ping is due."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from math import inf

from bot.runtime.jobs import Jobs
from bot.runtime.outbox import Outbox
from bot.runtime.tables import Tables
from bot.runtime.uptime import Uptime
from bot.tables.clock import SLACK
from bot.tables.hours import DAY, HOUR, MINUTE
from bot.tables.table import Table
from data.store import Store

Chore = Callable[[float], Awaitable[float]]  # given the time, it returns when it is next due

# It also wakes to beat the heart: often enough for turns, or seldom if only pauses are running.
_BEAT, _IDLE_BEAT, _LONGEST_TURN = 15 * MINUTE, 6 * HOUR, 7 * DAY
_STALLED_AFTER = 5 * MINUTE
_TABLES_AT_ONCE = 1  # so that clicks keep their share when hundreds fall due together


@dataclass
class Timer:
    """Hands out the tables that are due, without waiting for them. It stops during an outage."""

    store: Store
    now: Callable[[], float]
    uptime: Uptime
    tables: Tables
    outbox: Outbox
    chores: Sequence[Chore]

    def __post_init__(self) -> None:
        self._chores_due_at = -inf
        self._waking = Jobs("The timer", self._wake)
        self._advancing = Jobs("Table {}: advancing its clock", self._advance, _TABLES_AT_ONCE)
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._failing_since: float | None = None  # when a wake began that has not yet succeeded
        self._recovered = False
        self._stopped = False

    @property
    def stalled(self) -> bool:
        return self.now() - min(self._alarm_at, self._failing_since or inf) > _STALLED_AFTER

    def wake(self) -> None:
        self._waking.request(0)

    def watch(self, table: Table) -> None:
        stopped = self.uptime.out_of_reach_since(table.guild_id)  # its recovery wakes the timer
        if table.due_at and not (table.awaits_computer or stopped):
            self.wake_by(table.due_at)

    async def reconsider(self, user_id: int) -> None:
        """Advance the clocks of a person's tables, and look again at the pings held for them."""
        for table_id in await self.store.tables_of(user_id):
            self._advancing.request(table_id)
        for key in await self.store.outbox.naming(user_id, only_held=True):
            self.outbox.request(key)

    async def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()
        await self._waking.stop(grace_seconds=0)
        await self._advancing.stop(grace_seconds=0)

    def wake_by(self, at: float, *, for_turn: bool = True) -> None:
        now = self.now()
        beat = _BEAT if for_turn and at - now < _LONGEST_TURN else _IDLE_BEAT
        at = max(now, min(at, now + beat))
        if at <= self._alarm_at and self.uptime.down_since is None and not self._stopped:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = at
            self.uptime.expect_by(at)
            self._alarm = asyncio.get_running_loop().call_later(
                max(0, at - now - SLACK / 10), self.wake
            )

    async def _wake(self, _: int) -> None:
        self._alarm_at = inf
        self.uptime.expect_by(inf)
        if self.uptime.down_since is not None:
            return
        now = self.now() + SLACK
        self._failing_since = self._failing_since or now
        try:
            await self.uptime.beat()
            if not now < self._chores_due_at <= now + _IDLE_BEAT:
                asked = [await chore(now) for chore in self.chores]
                self._chores_due_at = min([now + _IDLE_BEAT, *asked])
            self.wake_by(self._chores_due_at, for_turn=False)
            self.wake_by(await self.store.next_due(now) or inf)
            self.wake_by(await self.store.outbox.next_due(now) or inf)
            # Once the date has been set back, any due time may be wrong.
            until = inf if self.uptime.take_set_back() else now
            due = await self.store.due(until, self.uptime.shards_down)
            owed = await self.store.outbox.due(until)
            owed += [] if self._recovered else await self.store.outbox.owed()
        except Exception:
            self.wake_by(now + MINUTE)
            raise
        self._recovered, self._failing_since = True, None
        for table_id in due:
            self._advancing.request(table_id)
        for key in owed:
            self.outbox.request(key)

    async def _advance(self, table_id: int) -> None:
        before = await self.tables.get(table_id)
        if await self.tables.change(table_id, lambda table: table) is before:
            self.tables.after_commit(before)  # what was to follow may have been cut short
