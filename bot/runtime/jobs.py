"""Background work, as short-lived tasks."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

from bot.errors import Refusal

log = logging.getLogger(__name__)

K = TypeVar("K")

# The last wait of each is repeated for as long as it takes.
RETRY_SECONDS: Sequence[float] = (2, 10, 60, 300, 900, 3600)
TRY_LATER_SECONDS: Sequence[float] = (2, 10, 60)


class TryLater(Exception):
    """Something outside Kamon has failed, and is likely to recover."""


@dataclass
class _Failing:
    since: float
    attempts: int = 0


class Jobs(Generic[K]):
    """Runs one job for each key that is asked for, never twice at once for the same key.

    Requests that arrive while the job runs are merged into one more run. A job that fails is
    retried until it succeeds. Jobs work out what to do from the database, so a run too many does
    no harm.
    """

    def __init__(
        self, name: str, job: Callable[[K], Awaitable[None]], at_once: float = inf
    ) -> None:
        """`name` is for the log, with `{}` where it is to give the key."""
        self._name = name
        self._job = job
        self._at_once = at_once
        self._queued: OrderedDict[K, None] = OrderedDict()
        self._again: set[K] = set()
        self._running: dict[K, asyncio.Task[None]] = {}
        self._failing: dict[K, _Failing] = {}
        self._alarms: dict[K, asyncio.TimerHandle] = {}  # for a key's next run
        self._stopped = False

    def request(self, key: K) -> None:
        if key in self._running:
            self._again.add(key)
        else:
            self._queued[key] = None
            self._start_queued()

    def request_in(self, seconds: float, key: K) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.request, key)

    def request_again_in(self, seconds: float, key: K) -> None:
        """Have a running job run again after this long, unless it has been asked for by then."""
        self._cancel_alarm(key)
        self._alarms[key] = self.request_in(seconds, key)

    def retry_now(self) -> None:
        for key in list(self._failing):
            self.request(key)

    def failing_for(self, seconds: float) -> int:
        """Count the keys whose jobs have not succeeded for that long."""
        now = asyncio.get_running_loop().time()
        return sum(now - failing.since >= seconds for failing in self._failing.values())

    async def finished(self, key: K) -> None:
        if task := self._running.get(key):
            await asyncio.wait([task])

    async def stop(self, grace_seconds: float = 2) -> None:
        """Give running jobs a moment to finish, and start no more."""
        self._stopped = True
        if running := [task for task in self._running.values() if not task.done()]:
            _, late = await asyncio.wait(running, timeout=grace_seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        for alarm in self._alarms.values():
            alarm.cancel()

    def _start_queued(self) -> None:
        while self._queued and len(self._running) < self._at_once and not self._stopped:
            key, _ = self._queued.popitem(last=False)
            self._cancel_alarm(key)
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: K) -> None:
        try:
            await self._job(key)
            while key in self._again:
                self._again.remove(key)
                await self._job(key)
        except Refusal:  # the table is gone, or has been set aside
            self._failing.pop(key, None)
        except TryLater as cause:
            if self._failed(key, TRY_LATER_SECONDS) == 1:
                log.warning("%s must wait: %s", self._name.format(key), cause)
        except Exception:
            attempt = self._failed(key, RETRY_SECONDS)
            log.exception("%s failed (attempt %d)", self._name.format(key), attempt)
        else:
            self._failing.pop(key, None)
        finally:
            self._again.discard(key)
            del self._running[key]
        self._start_queued()

    def _failed(self, key: K, waits: Sequence[float]) -> int:
        loop = asyncio.get_running_loop()
        failing = self._failing.setdefault(key, _Failing(loop.time()))
        if not self._stopped:
            wait = waits[min(failing.attempts, len(waits) - 1)]
            self._cancel_alarm(key)
            self._alarms[key] = loop.call_later(wait, self.request, key)
        failing.attempts += 1
        return failing.attempts

    def _cancel_alarm(self, key: K) -> None:
        if alarm := self._alarms.pop(key, None):
            alarm.cancel()
