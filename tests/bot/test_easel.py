import asyncio
import multiprocessing
from functools import partial

from bot.ui import easel
from tests.standin.process import until


async def test_a_drawing_process_that_dies_while_sending_loses_no_screen_and_hangs_nothing(
    monkeypatch,
):
    monkeypatch.setattr(easel, "partial", partial)
    for delay in (0, 0.002, 0.005, 0.01):
        keeper = asyncio.create_task(easel.keep_a_process([]))
        (studio,) = await until(lambda: easel._studios)
        manager = studio.pool._executor_manager_thread
        screens = asyncio.gather(*(easel.draw(bytes, 3_000_000) for _ in range(4)))
        await asyncio.sleep(delay)
        for process in multiprocessing.active_children():
            process.kill()
        assert list(map(len, await screens)) == [3_000_000] * 4
        keeper.cancel()
        await asyncio.gather(keeper, return_exceptions=True)
        await until(lambda manager=manager: not manager.is_alive(), seconds=10)
