"""The drawing process, and doing without it."""

import asyncio
import os
import signal
import sys
import time
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import pytest

from bot.delivery import renderer as renderer_module
from bot.delivery.renderer import Renderer
from bot.messages.actions import UnknownControl, parse_custom_id
from bot.runtime import process
from bot.runtime.process import Worker
from tests.standin.process import until, workers_of


@asynccontextmanager
async def with_a_process(prepare=tuple):
    worker = Worker("drawing", prepare=prepare)
    try:
        yield Renderer(worker)
    finally:
        await worker.close()


@pytest.fixture
async def renderer(monkeypatch):
    monkeypatch.setattr(renderer_module, "_PATIENCE_SECONDS", 60)
    others = set(workers_of(os.getpid()))
    async with with_a_process() as renderer:
        yield renderer
    await until(lambda: set(workers_of(os.getpid())) <= others)


@pytest.fixture
async def drawer(renderer):
    """The id of a drawing process that is at work."""
    return await another_drawer(renderer)


async def another_drawer(renderer, *than):
    while (pid := await renderer.draw(os.getpid)) in (os.getpid(), *than):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return pid


async def test_a_process_that_dies_while_sending_loses_no_screen_and_is_replaced(renderer, drawer):
    for delay in (0, 0.002, 0.005, 0.01):
        screens = asyncio.gather(*(renderer.draw(bytes, 3_000_000) for _ in range(4)))
        await asyncio.sleep(delay)
        os.kill(drawer, signal.SIGTERM)
        assert list(map(len, await screens)) == [3_000_000] * 4
        drawer = await asyncio.wait_for(another_drawer(renderer, drawer), 60)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_process_that_hangs_loses_no_screen_and_is_replaced(renderer, drawer, monkeypatch):
    os.kill(drawer, signal.SIGSTOP)
    with monkeypatch.context() as hasty:
        hasty.setattr(process, "HUNG_SECONDS", 0.01)
        assert await renderer.draw(os.getpid) == os.getpid()
    await asyncio.wait_for(another_drawer(renderer, drawer), 60)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_threads_draw_when_the_process_stalls(renderer, drawer, monkeypatch):
    monkeypatch.setattr(renderer_module, "_PATIENCE_SECONDS", 0.01)
    os.kill(drawer, signal.SIGSTOP)
    assert await renderer.draw(os.getpid) == os.getpid()


async def test_a_long_queue_that_moves_is_not_drawn_twice(renderer, drawer, monkeypatch):
    monkeypatch.setattr(renderer_module, "_PATIENCE_SECONDS", 1)
    naps = (renderer.draw(time.sleep, 0.05) for _ in range(25))
    assert (await asyncio.gather(*naps, renderer.draw(os.getpid)))[-1] == drawer


async def test_a_screen_that_was_given_up_on_never_goes_to_the_next_person(renderer, drawer):
    abandoned = asyncio.create_task(renderer.draw(str, "Aiko's hand"))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await renderer.draw(str, "Ben's hand") == "Ben's hand"
    assert await renderer.draw(os.getpid) == drawer


async def test_a_refusal_comes_back_from_the_process_which_carries_on(renderer, drawer):
    with pytest.raises(UnknownControl) as raised:
        await renderer.draw(parse_custom_id, "nonsense")
    assert "in parse_custom_id" in raised.value.__notes__[0]
    assert await renderer.draw(os.getpid) == drawer


async def test_clicks_are_drawn_before_public_messages_that_came_first(
    renderer, drawer, monkeypatch
):
    monkeypatch.setattr(renderer_module, "_COURTESY_SECONDS", 60)
    _, public, click = await asyncio.gather(
        renderer.draw(tuple),
        renderer.draw_in_background(time.perf_counter_ns),
        renderer.draw(time.perf_counter_ns),
    )
    assert click < public


async def test_threads_draw_when_no_process_can_be_started(monkeypatch, caplog):
    def refuse(*_, **__):
        raise OSError("out of memory")

    monkeypatch.setattr(asyncio, "create_subprocess_exec", refuse)
    async with with_a_process() as renderer:
        assert await renderer.draw(os.getpid) == os.getpid()
    assert "The drawing process could not be started: out of memory" in caplog.text


async def test_a_process_that_cannot_prepare_is_logged_and_tried_again(caplog, capfd):
    async with with_a_process(partial(import_module, "half_upgraded")) as renderer:
        for _ in range(100):
            assert await renderer.draw(str, "a screen") == "a screen"
            if caplog.text.count("will be replaced") >= 2:
                break
            await asyncio.sleep(0.01)
    assert caplog.text.count("will be replaced") >= 2
    assert "half_upgraded" in capfd.readouterr().err
