"""Waiting for something that happens once."""

import asyncio
from math import inf


class Latch:
    """Like `asyncio.Event`, but its waiters sleep.

    SimCord, and so the demo, lets no time pass while a task waits for an event.
    """

    def __init__(self) -> None:
        self._released = False
        self._sleepers: list[asyncio.Task[None]] = []

    def release(self) -> None:
        self._released = True
        for sleeper in self._sleepers:
            sleeper.cancel()

    async def wait(self) -> None:
        if self._released:
            return
        self._sleepers.append(sleeper := asyncio.create_task(asyncio.sleep(inf)))
        await asyncio.gather(sleeper, return_exceptions=True)
