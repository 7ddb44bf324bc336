"""Saving and finding tables."""

import json
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from typing import Any

from data.copies import CopyStore
from data.database import Connection, Queries, Statement
from data.limits import AllowanceStore, InvitationStore
from data.outbox import OutboxStore
from data.records import Move, Outcome, Place, Seat, TableRecord
from data.rows import columns_of, json_columns, placeholders, read, replace_into, stored
from data.settings import PreferenceStore, ServerStore
from data.uptime import Shard, UptimeStore

_OPEN = "status IN ('lobby', 'playing') AND blocked IS NOT 'broken'"


# These fields of a table have SQL tables of their own, with a numbered row for each item.
_LISTS: dict[str, tuple[str, Any]] = {
    "seats": ("seats", Seat),
    "moves": ("moves", Move),
    "result": ("outcomes", Outcome),
}


def _as_json(field: str, name: str, kind: Any) -> str:
    values = (
        ("" if issubclass(kind, tuple) else f"'{column}', ")
        + (f"json({column})" if column in json_columns(kind) else column)
        for column in kind.__annotations__
    )
    item = f"json_{'array' if issubclass(kind, tuple) else 'object'}({', '.join(values)})"
    rows = f"SELECT * FROM {name} WHERE table_id = id ORDER BY number"
    return f"(SELECT json_group_array({item}) FROM ({rows})) AS {field}"


# One row holds the whole table, since each query costs a trip to the database's thread.
_SELECT_TABLE = "SELECT *, {} FROM tables WHERE id = ?".format(
    ", ".join(_as_json(field, *details) for field, details in _LISTS.items())
)


def _writes(table: TableRecord, before: TableRecord | None) -> Iterator[Statement]:
    old = dict(columns_of(before, TableRecord)) if before else {}
    changed = {
        column: stored(value)
        for column, value in columns_of(table, TableRecord)
        if column not in _LISTS and (column not in old or old[column] != value)
    }
    if before is None:
        values = list(changed.values())
        yield f"INSERT INTO tables ({', '.join(changed)}) VALUES {placeholders(values)}", values
    elif changed:
        settings = ", ".join(f"{column} = ?" for column in changed)
        yield f"UPDATE tables SET {settings} WHERE id = ?", [*changed.values(), table.id]
    for field, (name, _) in _LISTS.items():
        items, were = getattr(table, field), old.get(field, ())
        if len(items) < len(were):
            yield f"DELETE FROM {name} WHERE table_id = ? AND number >= ?", [table.id, len(items)]
        for number, item in enumerate(() if items is were else items):
            if were[number : number + 1] != (item,):
                yield replace_into(name, item, table_id=table.id, number=number)


class Store(Queries):
    def __init__(self, database: Connection) -> None:
        super().__init__(database)
        self.preferences = PreferenceStore(database)
        self.allowances = AllowanceStore(database)
        self.copies = CopyStore(database)
        self.servers = ServerStore(database)
        self.invitations = InvitationStore(database)
        self.outbox = OutboxStore(database)
        self.uptime = UptimeStore(database)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Store"]:
        """Yield a store whose writes all stand or all fall. This one waits until the block ends."""
        async with self.database.transaction() as connection:
            yield Store(connection)

    async def save(
        self, table: TableRecord, before: TableRecord | None, *beside: Statement
    ) -> None:
        """Write what has changed since `before`, in one transaction with these statements."""
        await self.database.write([*_writes(table, before), *beside])

    async def load(self, table_id: int) -> TableRecord | None:
        rows = await self.database.rows(_SELECT_TABLE, [table_id])
        return read(TableRecord, rows[0]) if rows else None

    async def delete(self, table_id: int) -> None:
        await self.database.rows("DELETE FROM tables WHERE id = ?", [table_id])

    async def highest_id(self) -> int:
        ((highest,),) = await self.database.rows("SELECT coalesce(max(id), 0) FROM tables")
        return int(highest)

    async def all_tables(self) -> list[int]:
        return await self._ids("1")

    async def open_tables(self) -> list[int]:
        return await self._ids(_OPEN)

    async def ended_in_events(self, after_id: int) -> list[int]:
        return await self._ids("id > ? AND event != '' AND status != 'playing'", after_id)

    async def same_game_of_event(self, table: TableRecord) -> int | None:
        terms, condition = table.terms, "id != ? AND event = ? AND event_id = ? AND event_game = ?"
        found = await self._ids(condition, table.id, terms.event, terms.event_id, terms.event_game)
        return next(iter(found), None)

    async def open_rematch(self, guild_id: int | None, table_id: int, game_id: str) -> int | None:
        """Find a table's rematch at this game, or one at any game that is still gathering."""
        same = "rematch_of = ? AND (game_id = ? OR status = 'lobby')"
        condition = f"guild_id IS ? AND {_OPEN} AND {same} ORDER BY status"
        return next(iter(await self._ids(condition, guild_id, table_id, game_id)), None)

    async def count_open_in(self, guild_id: int) -> int:
        return len(await self._ids(f"guild_id = ? AND {_OPEN} AND NOT private", guild_id))

    async def open_in(self, guild_id: int) -> list[Place]:
        """List a server's lobbies, games with a free seat, and other games, each newest first."""
        return await self._places(
            "guild_id = ? AND status IN ('lobby', 'playing') ORDER BY status != 'lobby',"
            " NOT takeovers,"
            " NOT EXISTS (SELECT 1 FROM seats"
            "  WHERE table_id = id AND person IS NULL AND stints != '[]'), id DESC",
            guild_id,
        )

    async def lobbies_in(self, guild_id: int) -> list[Place]:
        """List a server's lobbies that are posted, oldest first."""
        condition = "guild_id = ? AND status = 'lobby' AND blocked IS NULL ORDER BY id"
        return await self._places(condition, guild_id)

    async def any_in(self, guild_id: int, channel_id: int) -> bool:
        return bool(
            await self._places("guild_id = ? AND channel_id = ? LIMIT 1", guild_id, channel_id)
        )

    async def _places(self, condition: str, *values: object) -> list[Place]:
        columns = ", ".join(Place._fields)
        listed = "blocked IS NOT 'broken' AND NOT private"
        query = f"SELECT {columns} FROM tables WHERE {listed} AND {condition}"
        return [Place(*row) for row in await self.database.rows(query, values)]

    async def set_aside(self, table_id: int) -> None:
        """Mark a table as damaged without changing its game, so a later release may yet open it."""
        aside = (
            "UPDATE tables SET blocked = 'broken', due_at = NULL, waiting_for = NULL WHERE id = ?"
        )
        left = "UPDATE outbox SET owed = 0, wake_at = NULL WHERE kind = 'table' AND subject_id = ?"
        await self.database.write([(aside, [table_id]), (left, [table_id])])

    async def unscored(self, most: int) -> dict[int, list[list[int]]]:
        """Games of earlier releases that lack outcomes, each with its ratings before and after."""
        rows = await self.database.rows("SELECT * FROM unscored LIMIT ?", [most])
        return {table_id: json.loads(changes) for table_id, changes in rows}

    async def scored(self, table_id: int) -> None:
        await self.database.rows("DELETE FROM unscored WHERE table_id = ?", [table_id])

    async def due(self, now: float, shards_down: Iterable[Shard] = ()) -> list[int]:
        down = "".join(
            f" AND (ifnull(guild_id, 0) >> 22) % {of:d} != {n:d}" for n, of in shards_down
        )
        return await self._ids(f"due_at <= ?{down} ORDER BY due_at", now)

    async def next_due(self, after: float) -> float | None:
        (at,) = await self._column("SELECT min(due_at) FROM tables WHERE due_at > ?", after)
        return None if at is None else float(at)

    async def tables_of(self, user_id: int) -> list[int]:
        """A person's open tables: those waiting for them first, by deadline."""
        theirs = "id IN (SELECT table_id FROM seats WHERE person = ?1)"
        order = "waiting_for IS NOT ?1, deadline IS NULL, deadline, id"
        return await self._ids(f"{_OPEN} AND {theirs} ORDER BY {order}", user_id)

    async def waiting_for(self, user_id: int) -> dict[int, str]:
        """The game of each table that waits for a person, by the table's id, soonest first."""
        sql = "SELECT id, game_id FROM tables WHERE waiting_for = ? AND NOT private"
        return await self._mapping(f"{sql} ORDER BY deadline IS NULL, deadline", user_id)

    async def has_finished(self, user_id: int, game_id: str) -> bool:
        """True if the person has a place in some game of this kind."""
        sql = (
            "SELECT 1 FROM outcomes JOIN tables ON id = table_id"
            " WHERE person = ? AND place AND game_id = ? LIMIT 1"
        )
        return bool(await self._column(sql, user_id, game_id))

    async def _ids(self, condition: str, *values: object) -> list[int]:
        return await self._column(f"SELECT id FROM tables WHERE {condition}", *values)

    async def copy_from(self, other: "Store", *tables: str) -> None:
        """Replace the rows of these SQL tables with another database's."""
        for name in tables:
            rows = [row[:] for row in await other.database.rows(f"SELECT * FROM {name}")]
            inserts = ((f"INSERT INTO {name} VALUES {placeholders(row)}", row) for row in rows)
            await self.database.write([(f"DELETE FROM {name}", ()), *inserts])

    async def has_pseudonyms(self) -> bool:
        """True if anything stored depends on the key of this database's pseudonyms."""
        return bool(await self.database.rows("SELECT 1 FROM deletions LIMIT 1"))

    async def fact(self, name: str) -> str | None:
        rows = await self.database.rows("SELECT value FROM facts WHERE name = ?", [name])
        return rows[0]["value"] if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.database.rows("REPLACE INTO facts (name, value) VALUES (?, ?)", [name, value])

    async def delete_fact(self, name: str) -> None:
        await self.database.rows("DELETE FROM facts WHERE name = ?", [name])
