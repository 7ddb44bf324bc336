"""The threads in which screens are made. More would only fight over the interpreter's lock."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec

from bot.ui.screen import Screen

P = ParamSpec("P")

_FOR_CLICKS = ThreadPoolExecutor(1, "easel")
_FOR_THE_REST = ThreadPoolExecutor(1, "easel-background")


async def draw(make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Screen:
    """For someone who is waiting."""
    return await asyncio.get_running_loop().run_in_executor(
        _FOR_CLICKS, partial(make, *args, **kwargs)
    )


async def draw_unhurried(make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Screen:
    """However many of these queue, no click waits behind them."""
    return await asyncio.get_running_loop().run_in_executor(
        _FOR_THE_REST, partial(make, *args, **kwargs)
    )
