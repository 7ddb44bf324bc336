"""The table service: every read and change of a table goes through it."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.errors import Refusal
from bot.runtime.outbox import Amendment, Draft, Outbox, as_it_is
from bot.runtime.preferences import PreferenceCache
from bot.runtime.uptime import Uptime
from bot.tables import consequences, notices
from bot.tables.clock import Conditions
from bot.tables.table import Person, Table
from data.database import Statement
from data.delivery import Delivery, Key
from data.records import Pace, Seat
from data.store import Store
from engines.catalog import GAMES
from engines.phrases import Phrase

log = logging.getLogger(__name__)

Step = Callable[[Table], Table]
JointStep = Callable[[Table, Delivery], tuple[Table, Delivery]]
ResultHook = Callable[[Store, Table], Awaitable[Table]]

KIND = "table"

_CACHED_TABLES = 256
_JUST_PLAYED_SECONDS = 60
_BUSY_TABLES = 100


class UnknownTable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Phrase("This table no longer exists. `/help` shows how to open a new one.")
        )


class SetAside(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Phrase("This table's stored game is damaged, so it has been set aside. Sorry.")
        )


class RematchOpen(Exception):
    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


def key_of(table_id: int) -> Key:
    return Key(KIND, table_id)


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def _progress(table: Table) -> tuple[object, ...]:
    return table.status, len(table.moves), table.pace, table.people


@dataclass
class Tables:
    store: Store
    outbox: Outbox
    now: Callable[[], float]
    preferences: PreferenceCache
    uptime: Uptime
    result_hooks: Sequence[ResultHook] = ()

    def __post_init__(self) -> None:
        self.after_commit: Callable[[Table], None] = lambda table: None
        self._cache = LRUCache[int, Table](_CACHED_TABLES)
        self.just_played = TTLCache[int, None](inf, _JUST_PLAYED_SECONDS, self.now)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opening = asyncio.Lock()
        self.clear_cache = self._cache.clear

    async def open(
        self,
        game_id: str,
        host: Person,
        guild_id: int | None,
        channel_id: int,
        prepare: Step,
        amend: Amendment = as_it_is,
    ) -> Table:
        """Open a lobby. `prepare` sets it up before it is first saved."""
        async with self._opening:
            now, game = self.now(), GAMES[game_id]
            blank = Table(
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
                seats=(Seat(host.name, host.id, agreed_pace=Pace.DAY),),
            )
            if (table := prepare(blank)).rematch_of and (
                first := await self.store.open_rematch(guild_id, table.rematch_of, game_id)
            ):
                raise RematchOpen(first)
            async with self.outbox.editing(key_of(table.id)) as draft:
                draft.delivery = amend(Delivery() if table.terms.private else Delivery(revision=1))
                table = await self._followed(blank, table, draft, blank)
                await self._save(table, None, draft.statements)
            self.after_commit(table)
            return table

    async def get(self, table_id: int) -> Table:
        """The table as last committed. One that is being saved is not cached, and is waited for."""
        if table := self._cache.get(table_id):
            return table
        async with self._lock(table_id):
            return await self._load(table_id)

    @property
    def busy(self) -> bool:
        """True when so many tables are active that optional redraws should be skipped."""
        return len(self.just_played) >= _BUSY_TABLES

    async def still_played_by(self, user_id: int) -> list[Table]:
        """Return a person's open tables, except those at which they are out of the game."""
        tables = await self.each(await self.store.tables_of(user_id))
        return [t for t in tables if t.state is None or user_id in t.people_in_play]

    async def each(self, table_ids: Iterable[int]) -> list[Table]:
        """Return these tables, except any that are gone or have been set aside."""
        found = []
        for table_id in table_ids:
            with suppress(Refusal):
                found.append(await self.get(table_id))
        return found

    async def change(self, table_id: int, step: Step, amend: Amendment = as_it_is) -> Table:
        """Take a step, and all that follows from it at once. It is on disk when this returns."""
        return await self.change_both(table_id, lambda table, sent: (step(table), amend(sent)))

    async def change_both(
        self, table_id: int, step: JointStep, shown: Table | None = None
    ) -> Table:
        """Change a table and its delivery. `shown` is given when its post has just been sent."""
        async with self._lock(table_id), self.outbox.editing(key_of(table_id)) as draft:
            before = await self._load(table_id)
            stepped, draft.delivery = step(before, draft.saved)
            after = await self._followed(before, stepped, draft, shown or before)
            if not (statements := draft.statements) and after == before:
                return before
            after = await self._save(after, before, statements)
        self.after_commit(after)
        return after

    async def change_if_needed(self, table: Table, step: JointStep) -> None:
        """Take a step that mostly changes nothing, which is found out without taking any lock."""
        delivery = await self.outbox.get(key_of(table.id))
        if step(table, delivery) != (table, delivery):
            await self.change_both(table.id, step)

    async def _followed(self, before: Table, stepped: Table, draft: Draft, shown: Table) -> Table:
        """Apply a step's consequences, and put what it gives people to hear of into the draft."""
        conditions = await self.conditions(stepped)
        after = consequences.applied(before, stepped, conditions)
        if not after.terms.private:
            delivery = notices.after_step(draft.delivery, before, stepped, after, conditions)
            draft.delivery = delivery if notices.look_alike(after, shown) else delivery.outdated()
        return after

    async def preview(self, table: Table, step: Step) -> Table:
        """Return what `change` would make of the table, without saving anything."""
        stepped = step(table)
        return consequences.applied(table, stepped, await self.conditions(stepped))

    async def conditions(self, table: Table) -> Conditions:
        preferences = await self.preferences.of_all({*table.players, *table.invited})
        outages = self.uptime.outages(table.guild_id)
        return Conditions(
            self.now(), preferences, outages, self.uptime.out_of_reach_since(table.guild_id)
        )

    async def update(self, table_id: int, step: Step) -> Table:
        """Take a step that has no consequences, such as noting a hint."""
        async with self._lock(table_id):
            before = await self._load(table_id)
            if (after := step(before)) != before:
                await self._save(after, before, ())
            return after

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load(self, table_id: int) -> Table:
        table = self._cache.get(table_id)
        if table is None:
            self._cache[table_id] = table = await self._replayed(table_id)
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

    async def _save(self, table: Table, before: Table | None, beside: Sequence[Statement]) -> Table:
        # If the save is interrupted, only the database knows whether it happened.
        self._cache.pop(table.id, None)
        if table.result and before and not before.result:
            async with self.store.transaction() as store:
                for hook in self.result_hooks:
                    table = await hook(store, table)
                await store.save(table, before, *beside)
        else:
            await self.store.save(table, before, *beside)
        self._cache[table.id] = table
        if before is None or _progress(before) != _progress(table):
            self.just_played[table.id] = None
        return table
