"""Where screens are made: off the event loop, and under `kamon run` in another process.

Drawing is half of the bot's work. In a thread it holds the interpreter's lock against every click.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import import_module
from typing import NamedTuple, ParamSpec

from bot.tables import worker
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

P = ParamSpec("P")

_CHECK_SECONDS = 30
_PATIENCE_SECONDS = 1.5


class _Studio(NamedTuple):
    pool: ProcessPoolExecutor
    unhurried: asyncio.Lock


_threads = ThreadPoolExecutor(2, "easel")
_studios: list[_Studio] = []  # holds one while a drawing process is ready


async def draw(make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Screen:
    """The function and its arguments must survive pickling."""
    job = partial(make, *args, **kwargs)
    if _studios:
        try:
            drawing = asyncio.wrap_future(_studios[0].pool.submit(job))
            return await asyncio.wait_for(drawing, _PATIENCE_SECONDS)
        except TimeoutError:
            pass  # a pool can lose a job that arrives just as its process dies
        except BrokenProcessPool:
            _studios.clear()
    return await asyncio.get_running_loop().run_in_executor(_threads, job)


async def draw_unhurried(make: Callable[[], Screen]) -> Screen:
    """However many of these queue, a click waits behind one at the most."""
    if not _studios:
        return await draw(make)
    async with _studios[0].unhurried:
        return await draw(make)


async def keep_a_process(modules: Sequence[str]) -> None:
    """Run until cancelled. Threads draw until the modules are loaded, or if the process dies."""
    while True:
        pool = worker.pool(1, niceness=0)
        try:
            await _answers(pool, modules)
            worker.seal(pool)
            _studios[:] = [_Studio(pool, asyncio.Lock())]
            while True:
                await asyncio.sleep(_CHECK_SECONDS)
                await _answers(pool, modules)
        except (BrokenProcessPool, OSError) as error:  # a timeout is an OSError
            log.warning("The drawing process has stopped, and will be replaced (%r)", error)
        finally:
            _studios.clear()
            worker.end(pool)
        await asyncio.sleep(_CHECK_SECONDS)


async def _answers(pool: ProcessPoolExecutor, modules: Sequence[str]) -> None:
    await asyncio.wait_for(asyncio.wrap_future(pool.submit(_load, modules)), _CHECK_SECONDS)


def _load(modules: Sequence[str]) -> None:
    for name in modules:
        import_module(name)
