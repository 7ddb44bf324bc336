"""Where screens are made: off the event loop, and under `kamon run` in another process.

Drawing is half of the bot's work. In a thread it holds the interpreter's lock against every click.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.runtime.process import Worker, WorkerLost

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_SECONDS = 1.5
_COURTESY_SECONDS = 0.05
_BACKGROUND_AT_ONCE = 3  # one at a time, each behind the clicks of its moment, is too few a second


class Renderer:
    """Draws in a worker process, or in threads while there is none or it has stalled."""

    def __init__(self, worker: Worker | None = None) -> None:
        self._worker = worker
        self._threads = ThreadPoolExecutor(2, "renderer")
        self._background = asyncio.Semaphore(_BACKGROUND_AT_ONCE)

    @property
    def behind(self) -> bool:
        """True if one more background screen would have to queue."""
        return self._background.locked()

    async def draw(self, make: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Make a screen off the event loop. The function and its arguments get pickled."""
        job = partial(make, *args, **kwargs)
        if self._worker:
            with suppress(WorkerLost, TimeoutError):
                return await _unless_stalled(self._worker, job)
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    async def draw_in_background(self, make: Callable[[], T]) -> T:
        """Make a screen that nobody has clicked for, giving way to clicks for a moment."""
        if not self._worker:
            return await self.draw(make)
        latest = asyncio.get_running_loop().time() + _COURTESY_SECONDS
        async with self._background:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(latest):
                    await self._worker.idle.wait()
            return await self.draw(make)


async def _unless_stalled(worker: Worker, job: Callable[[], T]) -> T:
    """Run a job, timing out only if the worker stops answering. A long queue is waited for."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def check(answered: int) -> None:
        nonlocal timer
        if worker.answered == answered:
            limit.reschedule(loop.time())
        else:
            timer = loop.call_later(_PATIENCE_SECONDS, check, worker.answered)

    timer = loop.call_later(_PATIENCE_SECONDS, check, worker.answered)
    try:
        async with asyncio.timeout(None) as limit:
            return await worker.run(job)
    finally:
        timer.cancel()
