"""Keeps calls to channels under Discord's global limit, with the urgent ones first.

Answers to clicks are exempt from that limit, and never come through here.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from math import inf

from bot.delivery.latch import Latch

# A call that Discord keeps waiting gives its place back after this long, so as to hold up no other.
_LONGEST_HOLD = 3.0


def _now() -> float:
    """The clock that the limiter also sleeps on."""
    return asyncio.get_running_loop().time()


class Urgency(IntEnum):
    PING = 0
    TIDYING = 1
    COSMETIC = 2


@dataclass(eq=False)
class _Call:
    table_id: int
    channel_id: int
    admitted: Latch = field(default_factory=Latch)
    abandoned: bool = False
    counts_until: float = 0


class RateLimiter:
    """A call counts until a second after it ends, so no second can hold too many at Discord's end.

    A channel has one call under way at a time, since its own, lower limit may make that one wait.
    """

    def __init__(self, calls_per_second: int) -> None:
        self._limit = calls_per_second
        self._queues: list[deque[_Call]] = [deque() for _ in Urgency]
        self._counted: set[_Call] = set()
        self._busy_channels: set[int] = set()
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def call(self, urgency: Urgency, table_id: int, channel_id: int) -> AsyncIterator[None]:
        async with self.place(urgency, table_id, channel_id) as sending:
            sending()
            yield

    @asynccontextmanager
    async def place(
        self, urgency: Urgency, table_id: int, channel_id: int
    ) -> AsyncIterator[Callable[[], None]]:
        """For a call that is not ready yet. It keeps its place until it says that it is sending."""
        call = _Call(table_id, channel_id)
        self._queues[urgency].append(call)
        self._admit()
        try:
            await call.admitted.wait()
            yield partial(self._count_for, call, _LONGEST_HOLD)
        finally:
            call.abandoned = True
            if call.counts_until:
                self._busy_channels.discard(channel_id)
                self._count_for(call, 1)

    def count(self, calls: int) -> None:
        """Calls that have just been made without the limiter."""
        for _ in range(calls):
            self._count_for(_Call(0, 0), 1)

    def hurry(self, table_id: int) -> None:
        """A ping is waiting behind whatever this table has queued."""
        for queue in self._queues[Urgency.PING + 1 :]:
            for call in [call for call in queue if call.table_id == table_id]:
                queue.remove(call)
                self._queues[Urgency.PING].append(call)

    def _count_for(self, call: _Call, seconds: float) -> None:
        call.counts_until = _now() + seconds
        self._counted.add(call)
        self._admit()

    def _admit(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now = _now()
        self._counted = {call for call in self._counted if call.counts_until > now}
        while len(self._counted) < self._limit and (call := self._next()):
            call.counts_until = inf
            self._counted.add(call)
            self._busy_channels.add(call.channel_id)
            call.admitted.release()
        if len(self._counted) >= self._limit and any(self._queues):
            delay = min(call.counts_until for call in self._counted) - now
            self._alarm = asyncio.get_running_loop().call_later(min(delay, 1), self._admit)

    def _next(self) -> _Call | None:
        for queue in self._queues:
            while call := next((c for c in queue if c.channel_id not in self._busy_channels), None):
                queue.remove(call)
                if not call.abandoned:
                    return call
        return None
