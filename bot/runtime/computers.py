"""Where computers think: never on the event loop, and hard ones in other processes."""

import asyncio
import logging
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from random import Random
from typing import Any

from bot.runtime import worker
from bot.tables.table import Table
from engines.chance import stream
from engines.thinking import Advice, Level

log = logging.getLogger(__name__)

# A hard computer always takes this long, so that its speed says nothing about its hand.
HARD_SECONDS = 1.0
MID_TURN_EFFORT = 0.25

_QUEUE_PER_WORKER = 4
_GIVE_UP_SECONDS = 15


class Computers:
    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0
        # One thread, so that any number of quick computers leave the event loop its share.
        self._quick = ThreadPoolExecutor(1, "quick-computer")

    async def move(self, table: Table, level: Level) -> str:
        """The notation of a move for the seat whose turn it is."""
        if level is not Level.HARD:
            return await self._quick_move(table, level)
        effort = MID_TURN_EFFORT if table.state and table.state.mid_turn else 1
        pause = asyncio.create_task(asyncio.sleep(HARD_SECONDS * effort))
        try:
            advice = await self.advise(table, effort)
            notation = str(advice.move) if advice else await self._quick_move(table, Level.NORMAL)
            await pause
        finally:
            pause.cancel()
        return notation

    async def advise(self, table: Table, effort: float = 1) -> Advice[Any] | None:
        """None if the queue is long or a worker has failed."""
        if self._queued >= _QUEUE_PER_WORKER * self._workers:
            return None
        self._pool = pool = self._pool or worker.pool(self._workers)
        self._queued += 1
        try:
            job = pool.submit(table.game.advise, table.view(table.to_move), _dice(table), effort)
            return await asyncio.wait_for(asyncio.wrap_future(job), _GIVE_UP_SECONDS)
        except (BrokenProcessPool, OSError) as error:  # a timeout is an OSError
            log.warning("Table %d: no hard computer answered (%r)", table.id, error)
            if self._pool is pool:
                self._end_pool()
        except Exception:
            log.exception("Table %d: the hard computer failed", table.id)
        finally:
            self._queued -= 1
        return None

    def close(self) -> None:
        self._end_pool()
        self._quick.shutdown(wait=False)

    def _end_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            worker.end(pool)

    async def _quick_move(self, table: Table, level: Level) -> str:
        def think() -> str:
            return str(table.game.computer_move(table.view(table.to_move), _dice(table), level))

        return await asyncio.get_running_loop().run_in_executor(self._quick, think)


def _dice(table: Table) -> Random:
    """Only the secret seed predicts them, and they tell nothing about it."""
    return Random(stream(table.seed, f"computer {len(table.moves)}", 32))
