"""Whether Discord's API is answering. It can be down while the gateway is up."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.delivery.priorities import AT_ONCE
from bot.delivery.rate_limit import RateLimiter
from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.uptime import Link, Uptime

CALL_FAILURES = discord.HTTPException, aiohttp.ClientError, OSError


class DiscordUnavailable(TryLater):
    """A call failed for no reason of its own."""


class ApiMonitor:
    """A failure may be one channel's, so the API counts as down only if a probe fails too."""

    def __init__(self, client: discord.Client, limiter: RateLimiter, uptime: Uptime) -> None:
        self._client = client
        self._limiter = limiter
        self._uptime = uptime
        self._probing = Jobs("Reaching Discord's API", self._probe)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Turns a failure that waiting may cure into DiscordUnavailable."""
        try:
            yield
        except CALL_FAILURES as error:
            status = error.status if isinstance(error, discord.HTTPException) else None
            if status is not None and status < 500 and status != 429:
                raise
            if not self._uptime.is_lost(Link.API):
                self._probing.request(0)
            raise DiscordUnavailable(str(error) or type(error).__name__) from error

    def answered(self) -> None:
        self._uptime.regained(Link.API)

    async def stop(self) -> None:
        await self._probing.stop(grace_seconds=0)

    async def _probe(self, _: int) -> None:
        try:
            async with self._limiter.call("probe", AT_ONCE):
                with self.watching():
                    await self._client.application_info()
        except DiscordUnavailable:
            self._uptime.lost(Link.API)
            raise
        self.answered()
