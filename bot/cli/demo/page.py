"""SimCord's page, made fit to play on. This relies on the insides of the pinned release."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from math import inf
from time import perf_counter
from typing import Any
from unittest.mock import patch

import simcord
from simcord import _settlement
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_SOON_SECONDS = 1.5  # a hard computer's pause is within it


class _Server(PreviewServer):
    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(preview, port)
        self._answered_at = 0.0
        self._calls_shown = 0  # how many calls the bot had made, when the page last caught up
        self._one_at_a_time = asyncio.Lock()  # a click during a refresh would freeze the page

    async def _action(self, request: Any) -> Any:
        """Let the bot's clock, which stands still, see that its player took time to read."""
        env = self.preview.env
        async with self._one_at_a_time:
            env.backend.advance_clock(min(1, perf_counter() - self._answered_at))
            response = await super()._action(request)
            self._answered_at, self._calls_shown = perf_counter(), len(env.http_requests)
        return response

    async def follow_timers(self) -> None:
        """Refresh the page when a timer has posted, since it follows only its own clicks."""
        self._calls_shown = len(self.preview.env.http_requests)
        while True:
            await asyncio.sleep(1)
            async with self._one_at_a_time:
                if (calls := len(self.preview.env.http_requests)) != self._calls_shown:
                    with suppress(simcord.SetupError):  # a program is driving the bot too
                        await self.preview.refresh()
                        self._calls_shown = calls

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text += (files(__package__) / name).read_text("utf-8")
        return response


@asynccontextmanager
async def served(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: Sequence[simcord.MemberActor],
    port: int | None,
    *,
    plain: bool,
) -> AsyncIterator[Preview]:
    """Serve the page. A `plain` one is without Kamon's stylesheet and script."""
    page = env.preview(channel, viewers=viewers, layout="channel", port=port)
    server = _Server(page, port or 0)
    if not plain:
        page._server = server
    async with page:
        follower = asyncio.create_task(server.follow_timers())
        try:
            yield page
        finally:
            follower.cancel()


@contextmanager
def clicks_wait_for_no_clock() -> Iterator[None]:
    """SimCord would hold a click until any timer in its patience has run, a turn's limit too."""
    fire_time = _settlement._callback_fire_time

    def unless_far_off(state: Any, record: Any) -> float:
        at = fire_time(state, record)
        return at if at <= state.loop.time() + _SOON_SECONDS else inf

    with patch.object(_settlement, "_callback_fire_time", unless_far_off):
        yield
