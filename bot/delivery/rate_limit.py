"""Decides which call gets the next permit of Discord's global limit: the urgent ones first.

Answers to clicks are exempt from that limit, and never come through here.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from bot.delivery.latch import Latch
from bot.delivery.priorities import Priority
from bot.delivery.traffic import Traffic

_PREPARING_AT_ONCE = 8
_READY_AT_ONCE = 3  # so that no permit lies idle, and an urgent call waits behind few
_URGENT_IN_A_ROW = 3  # after which an overdue call that is not urgent has a turn
_PRESSING_SECONDS = 300  # but not before one that is due this soon


def _now() -> float:
    return asyncio.get_running_loop().time()


@dataclass(eq=False)
class _Call:
    bucket: Hashable
    prepared: bool
    admitted: Latch = field(default_factory=Latch)
    waiting: bool = True


class _Entry(NamedTuple):
    due_at: float
    serial: int
    urgent: bool
    call: _Call


class RateLimiter:
    """A queue of calls. A bucket, such as one channel's posts, has one under way at a time.

    That is because the bucket's own, lower limit may make that one wait.
    """

    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self._urgent: list[_Entry] = []
        self._background: list[_Entry] = []
        self._busy: dict[Hashable, list[_Entry]] = {}  # with those that wait for that bucket
        self._of_table: defaultdict[int, set[_Call]] = defaultdict(set)
        self._admitted: set[_Call] = set()  # and not yet sent
        self._serial = count()
        self._urgent_in_a_row = 0

    @asynccontextmanager
    async def call(
        self, bucket: Hashable, priority: Priority, table_id: int = 0
    ) -> AsyncIterator[None]:
        async with self.place(bucket, priority, table_id, prepared=True) as permit, permit():
            yield

    @asynccontextmanager
    async def place(
        self, bucket: Hashable, priority: Priority, table_id: int = 0, *, prepared: bool = False
    ) -> AsyncIterator[Callable[[], AbstractAsyncContextManager[None]]]:
        """Queue a call that has yet to be prepared. It is made inside the yielded permit."""
        call = _Call(bucket, prepared)
        self._of_table[table_id].add(call)
        self._queue(self._entry(call, priority))
        self._admit()
        try:
            await call.admitted.wait()
            yield partial(self._permit, call)
        finally:
            self._of_table[table_id].remove(call)
            if not self._of_table[table_id]:
                del self._of_table[table_id]
            if call.waiting:
                call.waiting = False
            else:
                for entry in self._busy.pop(bucket):
                    self._queue(entry)
                self._admitted.discard(call)
                self._admit()

    def prioritise(self, table_id: int, priority: Priority) -> None:
        """Give a table's queued calls this priority, since a ping is waiting behind them."""
        for call in self._of_table.get(table_id, ()):
            if call.waiting:
                self._queue(self._entry(call, priority))

    @asynccontextmanager
    async def _permit(self, call: _Call) -> AsyncIterator[None]:
        call.prepared = True
        await self.traffic.permits.take()
        with self.traffic.using_permit():
            self._admitted.remove(call)
            self._admit()
            yield

    def _entry(self, call: _Call, priority: Priority) -> _Entry:
        return _Entry(_now() + priority.due_in, next(self._serial), priority.urgent, call)

    def _queue(self, entry: _Entry) -> None:
        heappush(self._urgent if entry.urgent else self._background, entry)

    def _admit(self) -> None:
        while self._has_room() and (call := self._next()):
            call.waiting = False
            self._admitted.add(call)
            self._busy[call.bucket] = []
            call.admitted.release()

    def _has_room(self) -> bool:
        ready = sum(call.prepared for call in self._admitted)
        return ready < _READY_AT_ONCE and len(self._admitted) - ready < _PREPARING_AT_ONCE

    def _next(self) -> _Call | None:
        urgent, other = self._first_ready(self._urgent), self._first_ready(self._background)
        if urgent and not (other and self._gives_way(urgent, other)):
            self._urgent_in_a_row += 1
            return heappop(self._urgent).call
        self._urgent_in_a_row = 0
        return heappop(self._background).call if other else None

    def _gives_way(self, urgent: _Entry, other: _Entry) -> bool:
        can_wait = other.due_at <= _now() < urgent.due_at - _PRESSING_SECONDS
        return can_wait and self._urgent_in_a_row >= _URGENT_IN_A_ROW

    def _first_ready(self, queue: list[_Entry]) -> _Entry | None:
        while queue and (not queue[0].call.waiting or queue[0].call.bucket in self._busy):
            entry = heappop(queue)
            if entry.call.waiting:
                self._busy[entry.call.bucket].append(entry)
        return queue[0] if queue else None
