"""Background work for tables, as short-lived tasks."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from math import inf

from bot.errors import Refusal

log = logging.getLogger(__name__)

# The last wait of each is repeated for as long as it takes.
RETRY_SECONDS: Sequence[float] = (2, 10, 60, 300, 900, 3600)
TRY_LATER_SECONDS: Sequence[float] = (2, 10, 60)


class TryLater(Exception):
    """Something outside Kamon has failed, and is likely to recover."""


@dataclass
class _Failing:
    since: float
    attempts: int = 0
    retry: asyncio.TimerHandle | None = None


class Jobs:
    """Runs one job for each table that asks, never twice at once for the same table.

    Requests that arrive while the job runs are merged into one more run. A job that fails is
    retried until it succeeds. Jobs work out what to do from the database, so a run too many does
    no harm.
    """

    def __init__(
        self, name: str, job: Callable[[int], Awaitable[None]], at_once: float = inf
    ) -> None:
        """`name` is for the log, with `{}` where it is to give the table's id."""
        self._name = name
        self._job = job
        self._at_once = at_once
        self._queued: OrderedDict[int, None] = OrderedDict()
        self._again: set[int] = set()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._failing: dict[int, _Failing] = {}
        self._stopped = False

    def request(self, table_id: int) -> None:
        if table_id in self._running:
            self._again.add(table_id)
        else:
            self._queued[table_id] = None
            self._start_queued()

    def request_in(self, seconds: float, table_id: int) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.request, table_id)

    def retry_now(self) -> None:
        for table_id in list(self._failing):
            self.request(table_id)

    def failing_for(self, seconds: float) -> int:
        """Count the tables whose jobs have not succeeded for that long."""
        now = asyncio.get_running_loop().time()
        return sum(now - failing.since >= seconds for failing in self._failing.values())

    async def finished(self, table_id: int) -> None:
        if task := self._running.get(table_id):
            await asyncio.wait([task])

    async def stop(self, grace_seconds: float = 2) -> None:
        """Give running jobs a moment to finish, and start no more."""
        self._stopped = True
        for table_id in self._failing:
            self._cancel_retry(table_id)
        if running := [task for task in self._running.values() if not task.done()]:
            _, late = await asyncio.wait(running, timeout=grace_seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start_queued(self) -> None:
        while self._queued and len(self._running) < self._at_once and not self._stopped:
            table_id, _ = self._queued.popitem(last=False)
            self._cancel_retry(table_id)
            self._running[table_id] = asyncio.create_task(self._run(table_id))

    async def _run(self, table_id: int) -> None:
        try:
            await self._job(table_id)
            while table_id in self._again:
                self._again.remove(table_id)
                await self._job(table_id)
        except Refusal:  # the table is gone, or has been set aside
            self._failing.pop(table_id, None)
        except TryLater as cause:
            if self._failed(table_id, TRY_LATER_SECONDS) == 1:
                log.warning("%s must wait: %s", self._name.format(table_id), cause)
        except Exception:
            attempt = self._failed(table_id, RETRY_SECONDS)
            log.exception("%s failed (attempt %d)", self._name.format(table_id), attempt)
        else:
            self._failing.pop(table_id, None)
        finally:
            self._again.discard(table_id)
            del self._running[table_id]
        self._start_queued()

    def _failed(self, table_id: int, waits: Sequence[float]) -> int:
        loop = asyncio.get_running_loop()
        failing = self._failing.setdefault(table_id, _Failing(loop.time()))
        if not self._stopped:
            wait = waits[min(failing.attempts, len(waits) - 1)]
            failing.retry = loop.call_later(wait, self.request, table_id)
        failing.attempts += 1
        return failing.attempts

    def _cancel_retry(self, table_id: int) -> None:
        if (failing := self._failing.get(table_id)) and failing.retry:
            failing.retry.cancel()
