"""Keeps calls under Discord's global limit, with the urgent ones first.

Answers to clicks are exempt from that limit, and never come through here.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from bot.delivery.latch import Latch

# A call that Discord keeps waiting gives its place back after this long, so as to hold up no other.
_LONGEST_HOLD = 3.0
_AGED_SECONDS = 3  # after which an edit or deletion takes turns with the pings
_PRESSING_SECONDS = 300  # but not with one whose deadline is this near


def _now() -> float:
    """The clock that the limiter also sleeps on."""
    return asyncio.get_running_loop().time()


@dataclass(eq=False)
class _Call:
    bucket: Hashable
    admitted: Latch = field(default_factory=Latch)
    waiting: bool = True
    counts_until: float = 0


class _Entry(NamedTuple):
    """Those with a deadline sort first and by it, and the others by when they came."""

    unhurried: bool
    at: float
    serial: int
    call: _Call


class RateLimiter:
    """A call counts until a second after it ends, so no second can hold too many at Discord's end.

    A bucket, such as one channel's posts, has one call under way at a time, since its own, lower
    limit may make that one wait.
    """

    def __init__(self, calls_per_second: int) -> None:
        self._limit = calls_per_second
        self._urgent: list[_Entry] = []
        self._unhurried: list[_Entry] = []
        self._busy: dict[Hashable, list[_Entry]] = {}  # with those that wait for that bucket
        self._of_table: defaultdict[int, set[_Call]] = defaultdict(set)
        self._counted: set[_Call] = set()
        self._serial = count()
        self._last_was_urgent = False
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def call(
        self, bucket: Hashable, within: float | None = None, table_id: int = 0
    ) -> AsyncIterator[None]:
        """`within` is the time to the deadline that the call serves, if it serves one."""
        async with self.place(bucket, within, table_id) as sending:
            sending()
            yield

    @asynccontextmanager
    async def place(
        self, bucket: Hashable, within: float | None = None, table_id: int = 0
    ) -> AsyncIterator[Callable[[], None]]:
        """For a call that is not ready yet. It keeps its place until it says that it is sending."""
        call = _Call(bucket)
        self._of_table[table_id].add(call)
        self._queue(self._entry(call, within))
        self._admit()
        try:
            await call.admitted.wait()
            yield partial(self._count_for, call, _LONGEST_HOLD)
        finally:
            self._of_table[table_id].remove(call)
            if not self._of_table[table_id]:
                del self._of_table[table_id]
            if call.waiting:
                call.waiting = False
            else:
                for entry in self._busy.pop(bucket):
                    self._queue(entry)
                self._count_for(call, 1)

    def count(self, calls: int) -> None:
        """Calls that have just been made without the limiter."""
        for _ in range(calls):
            self._count_for(_Call(None), 1)

    def hurry(self, table_id: int, within: float) -> None:
        """A ping is waiting behind whatever this table has queued."""
        for call in self._of_table.get(table_id, ()):
            if call.waiting:
                self._queue(self._entry(call, within))

    def _entry(self, call: _Call, within: float | None) -> _Entry:
        return _Entry(within is None, _now() + (within or 0), next(self._serial), call)

    def _queue(self, entry: _Entry) -> None:
        heappush(self._unhurried if entry.unhurried else self._urgent, entry)

    def _count_for(self, call: _Call, seconds: float) -> None:
        call.counts_until = _now() + seconds
        self._counted.add(call)
        self._admit()

    def _admit(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now = _now()
        self._counted = {call for call in self._counted if call.counts_until > now}
        while len(self._counted) < self._limit and (call := self._next(now)):
            call.waiting, call.counts_until = False, inf
            self._counted.add(call)
            self._busy[call.bucket] = []
            call.admitted.release()
        if len(self._counted) >= self._limit and (self._urgent or self._unhurried):
            delay = min(call.counts_until for call in self._counted) - now
            self._alarm = asyncio.get_running_loop().call_later(min(delay, 1), self._admit)

    def _next(self, now: float) -> _Call | None:
        urgent, other = self._first_ready(self._urgent), self._first_ready(self._unhurried)
        if urgent and other:
            aged, pressing = now - other.at >= _AGED_SECONDS, urgent.at - now <= _PRESSING_SECONDS
            self._last_was_urgent = pressing or not (aged and self._last_was_urgent)
        elif urgent or other:
            self._last_was_urgent = urgent is not None
        else:
            return None
        return heappop(self._urgent if self._last_was_urgent else self._unhurried).call

    def _first_ready(self, queue: list[_Entry]) -> _Entry | None:
        while queue and (not queue[0].call.waiting or queue[0].call.bucket in self._busy):
            entry = heappop(queue)
            if entry.call.waiting:
                self._busy[entry.call.bucket].append(entry)
        return queue[0] if queue else None
