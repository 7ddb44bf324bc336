"""The table service: every read and change of a table goes through it."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.errors import Refusal
from bot.runtime.preferences import PreferenceCache
from bot.runtime.uptime import Uptime
from bot.tables import clock, notifications, planning, results
from bot.tables.table import Person, Table
from data.records import Preferences, Seat
from data.store import Store
from engines.contract import AnyGame

log = logging.getLogger(__name__)

Step = Callable[[Table], Table]

_CACHED_TABLES = 256


class UnknownTable(Refusal):
    def __init__(self) -> None:
        super().__init__("This table no longer exists. `/help` shows how to open a new one.")


class SetAside(Refusal):
    def __init__(self) -> None:
        super().__init__("This table's stored game is damaged, so it has been set aside. Sorry.")


def new_seed() -> bytes:
    return secrets.token_bytes(32)


class Tables:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self.store = store
        self.now = now
        self.preferences = PreferenceCache(store.preferences)
        self.uptime = Uptime(store, now)
        self.watchers: list[Callable[[Table], None]] = []  # told of each table that is saved
        self._cache: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def open(
        self, game: AnyGame, host: Person, guild_id: int | None, channel_id: int, prepare: Step
    ) -> Table:
        """Open a lobby. `prepare` sets it up before it is first saved."""
        async with self._opening:
            now = self.now()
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
            table = await self._with_clock_advanced(prepare(table))
            if table.rematch_of and await self.store.has_open_rematch(guild_id, table.rematch_of):
                raise Refusal("The rematch of this game is already open.")
            await self._save(table, None)
            return table

    async def get(self, table_id: int) -> Table:
        async with self._lock(table_id):
            return await self._load(table_id)

    async def change(self, table_id: int, step: Step) -> Table:
        """Take a step, and all that follows from it at once. It is on disk when this returns."""
        async with self._lock(table_id):
            before = await self._load(table_id)
            after = notifications.followed_up(
                before, await self._with_clock_advanced(planning.followed(step(before)))
            )
            await self._save(after, before)
            return after

    async def advance_clock(self, table_id: int) -> Table:
        """Let the table's clock do whatever has fallen due."""
        return await self.change(table_id, lambda table: table)

    async def note(self, table_id: int, step: Step) -> Table:
        """Keep the books: a step from which nothing follows."""
        async with self._lock(table_id):
            before = await self._load(table_id)
            after = step(before)
            await self._save(after, before)
            return after

    async def delete_server(self, guild_id: int) -> None:
        await self.store.erasure.delete_server(guild_id)
        self._cache.clear()

    async def _with_clock_advanced(self, table: Table) -> Table:
        preferences = await self.preferences.of(table.awaited) if table.awaited else Preferences()
        return clock.advance_clock(table, self.now(), preferences, self.uptime.outages())

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load(self, table_id: int) -> Table:
        table = self._cache.get(table_id)
        if table is None:
            table = await self._replayed(table_id)
        self._remember(table)
        return table

    async def _replayed(self, table_id: int) -> Table:
        try:
            record = await self.store.load(table_id)
            # In a thread it would hold the interpreter's lock for as long, and cost a trip too.
            table = Table.replayed(record) if record else None
        except (ValueError, LookupError, TypeError) as error:
            log.error("Table %d cannot be replayed, and is set aside: %r", table_id, error)
            await self.store.set_aside(table_id)
            raise SetAside from error
        if table is None:
            raise UnknownTable
        return table

    async def _save(self, table: Table, before: Table | None) -> None:
        if table == before:
            return
        # If the save is interrupted, only the database knows whether it happened.
        self._cache.pop(table.id, None)
        count = partial(results.counted, table) if results.counts(before, table) else None
        await self.store.save(table, before, count)
        self._remember(table)
        for watcher in self.watchers:
            watcher(table)

    def _remember(self, table: Table) -> None:
        self._cache[table.id] = table
        self._cache.move_to_end(table.id)
        if len(self._cache) > _CACHED_TABLES:
            self._cache.popitem(last=False)
