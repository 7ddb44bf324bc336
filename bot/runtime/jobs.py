"""Background work for tables, as short-lived tasks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.errors import Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = (2, 10, 60, 300, 900, 3600)


class Jobs:
    """Runs one job for each table that asks, never twice at once for the same table.

    Requests that arrive while the job runs are merged into one more run. A job that fails is
    retried a few times, and then waits for the next request. Jobs work out what to do from the
    database, so a run too many does no harm.
    """

    def __init__(self, name: str, job: Callable[[int], Awaitable[None]]) -> None:
        """`name` is for the log, with `{}` where it is to give the table's id."""
        self._name = name
        self._job = job
        self._wanted: set[int] = set()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._stopped = False

    def request(self, table_id: int, failures: int = 0) -> None:
        if self._stopped:
            return
        if retry := self._retries.pop(table_id, None):
            retry.cancel()
        self._wanted.add(table_id)
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._run(table_id, failures))

    async def finished(self, table_ids: Iterable[int]) -> None:
        if tasks := [self._running[n] for n in table_ids if n in self._running]:
            await asyncio.wait(tasks)

    async def stop(self, grace_seconds: float = 2) -> None:
        """Give running jobs a moment to finish, and start no more."""
        self._stopped = True
        for retry in self._retries.values():
            retry.cancel()
        if running := [task for task in self._running.values() if not task.done()]:
            _, late = await asyncio.wait(running, timeout=grace_seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _run(self, table_id: int, failures: int) -> None:
        try:
            while table_id in self._wanted:
                self._wanted.remove(table_id)
                await self._job(table_id)
                failures = 0
        except Refusal:
            self._wanted.discard(table_id)  # the table is gone, or has been set aside
        except Exception:
            log.exception("%s failed (attempt %d)", self._name.format(table_id), failures + 1)
            self._wanted.discard(table_id)
            if failures < len(RETRY_SECONDS) and not self._stopped:
                self._retries[table_id] = asyncio.get_running_loop().call_later(
                    RETRY_SECONDS[failures], self.request, table_id, failures + 1
                )
        finally:
            del self._running[table_id]
