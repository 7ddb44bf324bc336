"""SimCord's page, made fit to play on. This relies on the insides of the pinned release."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from math import inf
from typing import Any
from unittest.mock import patch

import simcord
from simcord import _settlement
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_SOON_SECONDS = 1.5  # a hard computer's pause is within it


class _Server(PreviewServer):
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
    if not plain:
        page._server = _Server(page, port or 0)
    async with page:
        follower = asyncio.create_task(_follow_timers(env, page))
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


async def _follow_timers(env: simcord.Env, page: Preview) -> None:
    """Refresh the page when a timer has posted, since it follows only its own clicks."""
    shown = env.now()
    while True:
        await asyncio.sleep(1)
        if (now := env.now()) != shown:
            with suppress(simcord.SetupError):  # a click is under way: look again in a second
                await page.refresh()
                shown = now
