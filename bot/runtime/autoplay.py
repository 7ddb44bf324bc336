"""Plays the turns of computers and stand-ins."""

import asyncio
from collections.abc import Callable

from bot.errors import Refusal
from bot.runtime.computers import Computers
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.tables import turns
from bot.tables.table import Table
from engines.thinking import Level

_SAVING_AT_ONCE = 2  # so that a click never queues for the database behind hundreds of computers


class Autoplay:
    def __init__(
        self, tables: Tables, computers: Computers, on_rest: Callable[[int], None]
    ) -> None:
        """`on_rest` hears of each table that has gone as far as it can for now."""
        self._tables = tables
        self._computers = computers
        self._on_rest = on_rest
        self._jobs = Jobs("Table {}: playing on", self._play_on)
        self._saving = asyncio.Semaphore(_SAVING_AT_ONCE)

    def request(self, table_id: int) -> None:
        self._jobs.request(table_id)

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _play_on(self, table_id: int) -> None:
        try:
            table = await self._tables.get(table_id)
            while table.awaits_computer:
                table = await self._computer_turn(table)
        except Refusal:
            return  # the table is gone, or has been set aside
        except Exception:
            self._on_rest(table_id)  # what has been saved is still to be shown
            raise
        self._on_rest(table_id)

    async def _computer_turn(self, seen: Table) -> Table:
        assert seen.to_move is not None
        level = Level(seen.seats[seen.to_move].level)
        if level is Level.HARD and seen.state and not seen.state.mid_turn:
            self._on_rest(seen.id)  # show the last move while this one is being thought about
        notation = await self._computers.move(seen, level)

        def step(table: Table) -> Table:
            if table.to_move is None or not table.awaits_computer or table.moves != seen.moves:
                return table  # someone has clicked meanwhile
            return turns.computer_moved(table, notation)

        async with self._saving:
            return await self._tables.change(seen.id, step)
