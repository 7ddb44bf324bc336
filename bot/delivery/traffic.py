"""Every request as it leaves and is answered, discord.py's own retries included."""

import asyncio
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import Any

import aiohttp

from bot.delivery.latch import Latch

# Answers to clicks are exempt from the global limit, and the gateway is no part of the API.
_LIMITED = re.compile(r"/api/v\d+/(?!interactions/|webhooks/)")

# Discord bans an address after 10,000 refusals in ten minutes.
_REFUSALS_ALLOWED, _REFUSAL_SECONDS = 2000, 600
_LAPSE_SECONDS = 0.5


def loop_time() -> float:
    return asyncio.get_running_loop().time()


class Permits:
    """A request needs a permit, which can be used again a second after its answer.

    Discord counts a request somewhere between its leaving and its answer. So at any latency, it
    never counts more in one second than there are permits.
    """

    def __init__(self, count: int) -> None:
        self._usable_at = deque([-inf] * count)  # of those that are not in use
        self._waiting: list[Latch] = []

    async def take(self) -> None:
        while not self._usable_at:
            self._waiting.append(given_back := Latch())
            await given_back.wait()
        if (usable_at := self._usable_at.popleft()) > loop_time():
            try:
                await asyncio.sleep(usable_at - loop_time())
            except asyncio.CancelledError:
                self.give_back()
                raise

    def give_back(self) -> None:
        self._usable_at.append(loop_time() + 1)
        waiting, self._waiting = self._waiting, []
        for latch in waiting:  # in order, so the first gets it
            latch.release()


class Traffic:
    """Keeps requests under the global limit and counts refusals, as the client's `http_trace`."""

    def __init__(self, calls_per_second: int) -> None:
        self.permits = Permits(calls_per_second)
        self.refused = Counter[int]()  # by status
        self._refused_at: deque[float] = deque(maxlen=_REFUSALS_ALLOWED)
        self._taken_ahead = ContextVar[list[Permits]]("a permit for the next request")
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._leaving)
        self.trace.on_request_end.append(self._answered)
        self.trace.on_request_exception.append(self._ended)

    @property
    def near_ban(self) -> bool:
        """True when so many calls have been refused that likely refusals should be skipped."""
        full = len(self._refused_at) == self._refused_at.maxlen
        return full and loop_time() - self._refused_at[0] < _REFUSAL_SECONDS

    def note_refusal(self, status: int) -> None:
        self.refused[status] += 1
        self._refused_at.append(loop_time())

    @contextmanager
    def using_permit(self) -> Iterator[None]:
        """Let the block's first request use a permit that has been taken for it already.

        The permit lapses if discord.py holds that request back, perhaps behind one that needs it.
        """

        def lapse() -> None:
            if unused:
                unused.pop().give_back()

        token = self._taken_ahead.set(unused := [self.permits])
        timer = asyncio.get_running_loop().call_later(_LAPSE_SECONDS, lapse)
        try:
            yield
        finally:
            self._taken_ahead.reset(token)
            timer.cancel()
            lapse()

    async def _leaving(
        self, _: object, request: Any, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        request.has_permit = False
        if _LIMITED.match(sent.url.path):
            if unused := self._taken_ahead.get(None):
                unused.pop()
            else:
                await self.permits.take()
            request.has_permit = True

    async def _answered(self, _: object, request: Any, end: aiohttp.TraceRequestEndParams) -> None:
        status, scope = end.response.status, end.response.headers.get("X-RateLimit-Scope")
        if status in (401, 403, 429) and scope != "shared":  # which Discord does not count
            self.note_refusal(status)
        await self._ended(_, request, end)

    async def _ended(self, _: object, request: Any, __: object) -> None:
        if request.has_permit:
            self.permits.give_back()
