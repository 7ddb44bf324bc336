"""Moves tables along when nobody has to click."""

import asyncio
from collections.abc import Callable
from random import Random

from bot.tables import turns
from bot.tables.chores import Chores
from bot.tables.service import Tables
from bot.tables.table import Table
from data.records import Mover
from engines.chance import stream


class Dealer:
    def __init__(self, tables: Tables, on_rest: Callable[[int], None]) -> None:
        """`on_rest` hears of each table that has gone as far as it can."""
        self._tables = tables
        self._on_rest = on_rest
        self._chores = Chores("playing on", self._play_on)
        self._interrupted: set[int] = set()

    def attend(self, table_id: int) -> None:
        self._chores.request(table_id)

    async def resume(self) -> None:
        """Finish whatever the last stop or crash left undone."""
        store = self._tables.store
        for table_id in {*await store.due(self._tables.clock()), *await store.behind()}:
            self._interrupted.add(table_id)
            self.attend(table_id)

    async def stop(self) -> None:
        await self._chores.stop()

    async def _play_on(self, table_id: int) -> None:
        try:
            if table_id in self._interrupted:
                await self._tables.note(table_id, turns.interrupted)
                self._interrupted.remove(table_id)
            table = await self._tables.get(table_id)
            while table.awaits_computer:
                table = await self._computer_turn(table)
        finally:
            self._on_rest(table_id)

    async def _computer_turn(self, seen: Table) -> Table:
        notation = await asyncio.to_thread(_think, seen)

        def step(table: Table) -> Table:
            unchanged = table.awaits_computer and len(table.moves) == len(seen.moves)
            return turns.moved(table, notation, Mover.COMPUTER) if unchanged else table

        return await self._tables.change(seen.id, step)


def _think(table: Table) -> str:
    """The computer gets its seat's view, and dice that only the secret seed predicts."""
    rng = Random(stream(table.seed, f"computer {len(table.moves)}", 32))
    return str(table.game.computer_move(table.view(table.to_move), rng))
