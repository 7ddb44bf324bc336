"""The one door through which tables are read and changed."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.tables import lobby, turns
from bot.tables.table import Person, Refusal, Table
from data.records import Seat
from data.store import Store
from engines.contract import AnyGame

Clock = Callable[[], float]
Step = Callable[[Table], Table]

_CACHED_TABLES = 256


class UnknownTable(Refusal):
    def __init__(self) -> None:
        super().__init__("This table no longer exists. `/help` shows how to open a new one.")


def new_seed() -> bytes:
    return secrets.token_bytes(32)


class Tables:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store = store
        self.clock = clock
        self._cache: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def open(
        self, game: AnyGame, host: Person, guild_id: int | None, channel_id: int, computers: int = 0
    ) -> Table:
        async with self._opening:
            now = self.clock()
            table = Table(
                # Ids follow the clock, so that after a restore from backup no old button
                # can belong to a new table.
                id=max(int(now * 1000), await self.store.highest_id() + 1),
                game_id=game.id,
                rules_version=game.rules_version,
                options=game.full_options({}),
                seed=new_seed(),
                guild_id=guild_id,
                channel_id=channel_id,
                opened_at=now,
                seats=(Seat(host.name, host.id),),
            )
            for _ in range(computers):
                table = lobby.with_computer(table)
            await self._save(table, None)
            return table

    async def get(self, table_id: int) -> Table:
        async with self._lock(table_id):
            return await self._load(table_id)

    async def change(self, table_id: int, step: Step) -> Table:
        """Take a step that the table's message must show. It is on disk when this returns."""

        def step_and_follow_up(before: Table) -> Table:
            after = step(before)
            return before if after == before else turns.followed_up(before, after, self.clock())

        return await self.note(table_id, step_and_follow_up)

    async def note(self, table_id: int, step: Step) -> Table:
        """Take a step that the table's message does not show."""
        async with self._lock(table_id):
            before = await self._load(table_id)
            after = step(before)
            if after != before:
                await self._save(after, before)
            return after

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load(self, table_id: int) -> Table:
        table = self._cache.get(table_id)
        if table is None:
            record = await self.store.load(table_id)
            if record is None:
                raise UnknownTable
            table = await asyncio.to_thread(Table.replayed, record)
        self._remember(table)
        return table

    async def _save(self, table: Table, before: Table | None) -> None:
        # If the save is interrupted, only the database knows whether it happened.
        self._cache.pop(table.id, None)
        await self.store.save(table, before)
        self._remember(table)

    def _remember(self, table: Table) -> None:
        self._cache[table.id] = table
        self._cache.move_to_end(table.id)
        if len(self._cache) > _CACHED_TABLES:
            self._cache.popitem(last=False)
