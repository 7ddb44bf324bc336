"""Where computers think: never on the event loop, and hard ones in other processes."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import TypeVar

from bot.runtime.process import Worker, WorkerLost
from bot.tables import turns
from bot.tables.table import Table
from engines.chance import stream
from engines.thinking import Level

log = logging.getLogger(__name__)

T = TypeVar("T")

# A hard computer always takes this long, so that its speed says nothing about its hand.
HARD_SECONDS = 1.0
MID_TURN_EFFORT = 0.25

_QUEUE_PER_WORKER = 4
_NICENESS = 10  # people's clicks come first


class Computers:
    def __init__(self, workers: int | None = None) -> None:
        workers = workers or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._workers = [Worker("thinking", niceness=_NICENESS) for _ in range(workers)]
        # One thread, so that any number of quick computers leave the event loop its share.
        self._quick = ThreadPoolExecutor(1, "quick-computer")

    async def moves(self, table: Table) -> list[str]:
        """Return the notation of the next move, and of any that quick computers then make."""
        assert table.to_move is not None
        if (level := Level(table.seats[table.to_move].level)) is not Level.HARD:
            return await self._in_thread(partial(_quick_moves, table, level))
        pause = asyncio.create_task(asyncio.sleep(HARD_SECONDS * _effort(table)))
        try:
            move = await self.think(table, thought(table, level))
            move = move or await self._in_thread(thought(table, Level.NORMAL))
            await pause
        finally:
            pause.cancel()
        return [str(move)]

    async def think(self, table: Table, job: Callable[[], T]) -> T | None:
        """Run a job in a worker. Returns None if the queue is long or the worker has failed."""
        worker = min(self._workers, key=lambda worker: worker.load)
        if worker.load >= _QUEUE_PER_WORKER:
            return None
        try:
            return await worker.run(job)
        except WorkerLost:
            log.warning("Table %d: no hard computer answered", table.id)
        except Exception:
            log.exception("Table %d: the hard computer failed", table.id)
        return None

    async def close(self) -> None:
        for worker in self._workers:
            await worker.close()
        self._quick.shutdown(wait=False)

    async def _in_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._quick, job)


def dice(table: Table) -> Random:
    """Return a computer's dice for this move. They follow from the seed, and do not reveal it."""
    return Random(stream(table.seed, f"computer {len(table.moves)}", 32))


def thought(table: Table, level: Level) -> Callable[[], object]:
    """Return the job that chooses a computer's move. It holds only what the mover can see."""
    view = table.view(table.to_move)
    return partial(table.game.computer_move, view, dice(table), level, _effort(table))


def _effort(table: Table) -> float:
    return MID_TURN_EFFORT if table.state and table.state.mid_turn else 1


def _quick_moves(table: Table, level: Level) -> list[str]:
    """Play on through this round's quick computers, so that their moves are saved together."""
    notations, round_start = [], table.round_start
    while True:
        notations.append(str(thought(table, level)()))
        table = turns.computer_moved(table, notations[-1])
        if table.to_move is None or table.round_start != round_start:
            return notations
        seat = table.seats[table.to_move]
        if seat.person or seat.committed or seat.level == Level.HARD:
            return notations
        level = Level(seat.level)
