"""Where screens are made: off the event loop, and under `kamon run` in another process.

Drawing is half of the bot's work. In a thread it holds the interpreter's lock against every click.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, ParamSpec

from bot.messages.blocks import Screen
from bot.runtime.process import Studio, StudioClosed, open_studio

log = logging.getLogger(__name__)

P = ParamSpec("P")

_PATIENCE_SECONDS = 1.5  # of the three in which a slash command must be answered
_RESTART_SECONDS = 5
_COURTESY_SECONDS = 0.05


class _Ready(NamedTuple):
    studio: Studio
    unhurried: asyncio.Lock


_threads = ThreadPoolExecutor(2, "easel")
_ready: list[_Ready] = []  # holds one while there is a drawing process


async def draw(make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Screen:
    """The function and its arguments must survive pickling."""
    job = partial(make, *args, **kwargs)
    if _ready:
        with suppress(StudioClosed, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await _ready[0].studio.run(job)
    return await asyncio.get_running_loop().run_in_executor(_threads, job)


async def draw_unhurried(make: Callable[[], Screen]) -> Screen:
    """Clicks go first, for a while. However many of these queue, a click waits behind only one."""
    if not _ready:
        return await draw(make)
    studio, unhurried = _ready[0]
    latest = asyncio.get_running_loop().time() + _COURTESY_SECONDS
    async with unhurried:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(latest):
                await studio.idle.wait()
        return await draw(make)


async def keep_a_process(prepare: Callable[[], None]) -> None:
    """Run until cancelled. Threads draw whenever there is no process, or it is slow to answer."""
    while True:
        try:
            async with open_studio() as studio:
                _ready[:] = [_Ready(studio, asyncio.Lock())]
                with suppress(StudioClosed):
                    await studio.run(prepare)
                await studio.listening
            log.warning("The drawing process has stopped, and will be replaced")
        except OSError as error:
            log.warning("No drawing process could be started: %s", error)
        except Exception:
            log.exception("The drawing process could not prepare, and will be replaced")
        finally:
            _ready.clear()
        await asyncio.sleep(_RESTART_SECONDS)
