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

_PATIENCE_SECONDS = 1.5  # of the three in which a slash command must be answered
_COURTESY_SECONDS = 0.05


class Renderer:
    """Threads draw if there is no worker, and whenever it is lost or slow to answer."""

    def __init__(self, worker: Worker | None = None) -> None:
        self._worker = worker
        self._threads = ThreadPoolExecutor(2, "renderer")
        self._unhurried = asyncio.Lock()

    async def draw(self, make: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function and its arguments must survive pickling."""
        job = partial(make, *args, **kwargs)
        if self._worker:
            with suppress(WorkerLost, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    return await self._worker.run(job)
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)

    async def draw_unhurried(self, make: Callable[[], T]) -> T:
        """Clicks go first, for a while. However many of these queue, a click waits for only one."""
        if not self._worker:
            return await self.draw(make)
        latest = asyncio.get_running_loop().time() + _COURTESY_SECONDS
        async with self._unhurried:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(latest):
                    await self._worker.idle.wait()
            return await self.draw(make)
