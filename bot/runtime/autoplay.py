"""Plays the turns of computers and stand-ins."""

import asyncio
from collections.abc import Callable
from functools import reduce

from bot.runtime.computers import Computers
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.tables import turns
from bot.tables.lobby import level_of_computers
from bot.tables.table import Table
from engines.thinking import Level

_SAVING_AT_ONCE = 2  # so that a click never queues for the database behind hundreds of computers


def moves_at_once(table: Table) -> bool:
    """True if a computer is about to move, so that nobody would have time to see this position."""
    if table.to_move is None or not table.awaits_computer:
        return False
    return table.seats[table.to_move].level != Level.HARD or bool(
        table.state and table.state.mid_turn
    )


def _seated(table: Table) -> tuple[object, ...]:
    return table.moves, [seat.person for seat in table.seats]


class Autoplay:
    def __init__(
        self, tables: Tables, computers: Computers, on_failure: Callable[[Table], None]
    ) -> None:
        self._tables = tables
        self._computers = computers
        self._on_failure = on_failure
        self._saving = asyncio.Semaphore(_SAVING_AT_ONCE)
        self.jobs = Jobs("Table {}: playing on", self._play_on)

    async def answered(self, table: Table) -> Table:
        """Wait for the quick computers of a table that has one person and no clock."""
        if table.timed or not table.awaits_computer or level_of_computers(table) is Level.HARD:
            return table
        await self.jobs.finished(table.id)
        return await self._tables.get(table.id)

    async def _play_on(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        try:
            while table.awaits_computer:
                table = await self._computer_turn(table)
        except Exception:
            self._on_failure(table)
            raise

    async def _computer_turn(self, seen: Table) -> Table:
        notations = await self._computers.moves(seen)

        def step(table: Table) -> Table:
            if not table.awaits_computer or _seated(table) != _seated(seen):
                return table  # someone has clicked meanwhile
            return reduce(turns.computer_moved, notations, table)

        async with self._saving:
            return await self._tables.change(seen.id, step)
