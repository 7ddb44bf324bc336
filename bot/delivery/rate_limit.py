"""Decides which call gets the next permit of Discord's global limit: the one that is due first.

Answers to clicks are exempt from that limit, and never come through here.
"""

from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count

from bot.delivery.latch import Latch
from bot.delivery.traffic import Traffic, loop_time

_PREPARING_AT_ONCE = 8
_READY_AT_ONCE = 3  # so that no permit lies idle, and an urgent call waits behind few


@dataclass(eq=False)
class _Call:
    bucket: Hashable
    prepared: bool
    admitted: Latch = field(default_factory=Latch)
    waiting: bool = True


_Entry = tuple[float, int, _Call]  # when it is due, and a serial number


class RateLimiter:
    """A queue of calls. A bucket, such as one channel's posts, has one under way at a time.

    That is because the bucket's own, lower limit may make that one wait.
    """

    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self._queue: list[_Entry] = []
        self._busy: dict[Hashable, list[_Entry]] = {}  # with those that wait for that bucket
        self._of_owner: dict[Hashable, _Call] = {}
        self._admitted: set[_Call] = set()  # and not yet sent
        self._serial = count()

    @asynccontextmanager
    async def call(
        self, bucket: Hashable, priority: float, owner: Hashable = None
    ) -> AsyncIterator[None]:
        async with self.place(bucket, priority, owner, prepared=True) as permit, permit():
            yield

    @asynccontextmanager
    async def place(
        self, bucket: Hashable, priority: float, owner: Hashable = None, *, prepared: bool = False
    ) -> AsyncIterator[Callable[[], AbstractAsyncContextManager[None]]]:
        """Queue a call that has yet to be prepared. It is made inside the yielded permit."""
        self._of_owner[owner] = call = _Call(bucket, prepared)
        self.hurry(owner, priority)
        self._admit()
        try:
            await call.admitted.wait()
            yield partial(self._permit, call)
        finally:
            self._of_owner.pop(owner, None)
            if call.waiting:
                call.waiting = False
            else:
                for entry in self._busy.pop(bucket):
                    heappush(self._queue, entry)
                self._admitted.discard(call)
                self._admit()

    def hurry(self, owner: Hashable, priority: float) -> None:
        """Have an owner's queued call go by then, since a ping may be waiting behind it."""
        if (call := self._of_owner.get(owner)) and call.waiting:
            heappush(self._queue, (loop_time() + priority, next(self._serial), call))

    @asynccontextmanager
    async def _permit(self, call: _Call) -> AsyncIterator[None]:
        call.prepared = True
        await self.traffic.permits.take()
        with self.traffic.using_permit():
            self._admitted.remove(call)
            self._admit()
            yield

    def _admit(self) -> None:
        while self._queue and self._has_room():
            call = (entry := heappop(self._queue))[2]
            if call.waiting and call.bucket in self._busy:
                self._busy[call.bucket].append(entry)
            elif call.waiting:
                call.waiting = False
                self._admitted.add(call)
                self._busy[call.bucket] = []
                call.admitted.release()

    def _has_room(self) -> bool:
        ready = sum(call.prepared for call in self._admitted)
        return ready < _READY_AT_ONCE and len(self._admitted) - ready < _PREPARING_AT_ONCE
