"""The drawing process, and doing without it."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import pytest

from bot.delivery import renderer
from bot.messages.actions import UnknownControl, parse_custom_id
from bot.runtime import process
from tests.standin.process import until


@asynccontextmanager
async def keeping_a_process(prepare=tuple):
    keeper = asyncio.create_task(renderer.keep_a_process(prepare))
    try:
        yield
    finally:
        keeper.cancel()
        await asyncio.gather(keeper, return_exceptions=True)


@pytest.fixture
async def drawer(monkeypatch):
    """The id of a drawing process that is at work."""
    monkeypatch.setattr(renderer, "partial", partial)  # here the trip is real: see conftest.py
    monkeypatch.setattr(renderer, "_RESTART_SECONDS", 0)
    monkeypatch.setattr(renderer, "_PATIENCE_SECONDS", 60)
    async with keeping_a_process():
        yield await another_drawer()
    await until(lambda: not multiprocessing.active_children())


async def another_drawer(*than):
    while (pid := await renderer.draw(os.getpid)) in (os.getpid(), *than):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return pid


async def test_a_process_that_dies_while_sending_loses_no_screen_and_is_replaced(drawer):
    for delay in (0, 0.002, 0.005, 0.01):
        screens = asyncio.gather(*(renderer.draw(bytes, 3_000_000) for _ in range(4)))
        await asyncio.sleep(delay)
        os.kill(drawer, signal.SIGTERM)
        assert list(map(len, await screens)) == [3_000_000] * 4
        drawer = await asyncio.wait_for(another_drawer(drawer), 60)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_process_that_hangs_loses_no_screen_and_is_replaced(drawer, monkeypatch):
    os.kill(drawer, signal.SIGSTOP)
    with monkeypatch.context() as hasty:
        hasty.setattr(process, "HUNG_SECONDS", 0.01)
        drawing = asyncio.create_task(renderer.draw(os.getpid))
        await asyncio.sleep(0)
    assert await drawing == os.getpid()
    await asyncio.wait_for(another_drawer(drawer), 60)


async def test_a_screen_that_was_given_up_on_never_goes_to_the_next_person(drawer):
    abandoned = asyncio.create_task(renderer.draw(str, "Aiko's hand"))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await renderer.draw(str, "Ben's hand") == "Ben's hand"
    assert await renderer.draw(os.getpid) == drawer


async def test_a_refusal_comes_back_from_the_process_which_carries_on(drawer):
    with pytest.raises(UnknownControl) as raised:
        await renderer.draw(parse_custom_id, "nonsense")
    assert "in parse_custom_id" in raised.value.__notes__[0]
    assert await renderer.draw(os.getpid) == drawer


async def test_clicks_are_drawn_before_public_messages_that_came_first(drawer, monkeypatch):
    monkeypatch.setattr(renderer, "_COURTESY_SECONDS", 60)
    _, public, click = await asyncio.gather(
        renderer.draw(tuple),
        renderer.draw_unhurried(time.perf_counter_ns),
        renderer.draw(time.perf_counter_ns),
    )
    assert click < public


async def test_threads_draw_when_no_process_can_be_started(monkeypatch, caplog):
    def refuse(process):
        raise OSError("out of memory")

    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    async with keeping_a_process():
        await until(lambda: "No drawing process could be started: out of memory" in caplog.text)
        assert await renderer.draw(os.getpid) == os.getpid()


async def test_a_process_that_cannot_prepare_is_logged_and_tried_again(monkeypatch, caplog):
    monkeypatch.setattr(renderer, "_RESTART_SECONDS", 0)
    async with keeping_a_process(partial(import_module, "half_upgraded")):
        await until(lambda: caplog.text.count("could not prepare") >= 2)
        assert "half_upgraded" in caplog.text
