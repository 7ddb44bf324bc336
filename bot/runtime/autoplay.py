"""Moves tables along when nobody has to click."""

from collections.abc import Callable, Iterable

from bot.errors import Refusal
from bot.runtime.computers import Computers
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.tables import notifications, turns
from bot.tables.table import Table
from data.records import Mover
from engines.thinking import Level

_AT_ONCE = 8


class Autoplay:
    def __init__(
        self, tables: Tables, computers: Computers, on_rest: Callable[[int], None]
    ) -> None:
        """`on_rest` hears of each table that has gone as far as it can for now."""
        self._tables = tables
        self._computers = computers
        self._on_rest = on_rest
        self._jobs = Jobs("Table {}: playing on", self._play_on)
        self._interrupted: set[int] = set()

    def request(self, table_id: int) -> None:
        self._jobs.request(table_id)

    async def request_all(self, table_ids: Iterable[int], *, after_crash: bool = False) -> None:
        """A few tables at a time, so that clicks need not queue behind them all."""
        waiting = list(table_ids)
        if after_crash:
            self._interrupted.update(waiting)
        for start in range(0, len(waiting), _AT_ONCE):
            batch = waiting[start : start + _AT_ONCE]
            for table_id in batch:
                self.request(table_id)
            await self._jobs.finished(batch)

    async def request_waiting_for(self, user_id: int) -> None:
        for listing in await self._tables.waiting_for(user_id):
            self.request(listing.id)

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _play_on(self, table_id: int) -> None:
        try:
            if table_id in self._interrupted:
                await self._tables.change(table_id, notifications.interrupted)
                self._interrupted.remove(table_id)
            table = await self._tables.advance_clock(table_id)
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
            for_person = table.seats[table.to_move].person is not None
            return turns.moved(table, notation, Mover.STAND_IN if for_person else Mover.COMPUTER)

        return await self._tables.change(seen.id, step)
