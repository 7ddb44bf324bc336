"""Saving and finding tables."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from data.allowances import AllowanceStore
from data.copies import CopyStore
from data.database import Connection, Statement
from data.directory import Directory
from data.erasure import ErasureStore
from data.invitations import InvitationStore
from data.preferences import PreferenceStore
from data.ratings import RatingStore
from data.records import Listing, Move, Outcome, TableRecord
from data.results import ResultStore
from data.reviews import ReviewStore
from data.rows import (
    SEAT_COLUMNS,
    SELECT_TABLE,
    changed_columns,
    insert_into,
    read_fields,
    read_table,
    values_of,
)
from data.servers import ServerStore
from data.tournaments import TournamentStore
from data.uptime import UptimeStore

UNDELIVERED = "(shown_revision < revision AND blocked IS NULL) OR owed != '[]' OR spent != '[]'"
_OPEN = "status IN ('lobby', 'playing') AND blocked IS NOT 'broken'"
_REPLACE_SEAT = insert_into("seats", ("table_id", "number", *SEAT_COLUMNS), "REPLACE")
_INSERT_MOVE = insert_into("moves", ("table_id", "number", *Move._fields))

_REPLACE_OUTCOME = insert_into("outcomes", ("table_id", "number", *Outcome._fields), "REPLACE")


def _writes(table: TableRecord, before: TableRecord | None) -> Iterator[Statement]:
    changed = changed_columns(table, before)
    if before is None:
        yield insert_into("tables", list(changed)), list(changed.values())
    elif changed:
        settings = ", ".join(f"{column} = ?" for column in changed)
        yield f"UPDATE tables SET {settings} WHERE id = ?", [*changed.values(), table.id]
    old_seats, old_moves = (before.seats, len(before.moves)) if before else ((), 0)
    if len(table.seats) < len(old_seats):
        yield "DELETE FROM seats WHERE table_id = ? AND number >= ?", [table.id, len(table.seats)]
    for number, seat in enumerate(table.seats):
        if old_seats[number : number + 1] != (seat,):
            yield _REPLACE_SEAT, [table.id, number, *values_of(seat, SEAT_COLUMNS)]
    for number, move in enumerate(table.moves[old_moves:], old_moves):
        yield _INSERT_MOVE, [table.id, number, *move]
    if table.result != (before.result if before else ()):
        for number, outcome in enumerate(table.result):
            yield _REPLACE_OUTCOME, [table.id, number, *outcome]


class Store:
    def __init__(self, database: Connection) -> None:
        self._database = database
        self.preferences = PreferenceStore(database)
        self.ratings = RatingStore(database)
        self.results = ResultStore(database)
        self.allowances = AllowanceStore(database)
        self.copies = CopyStore(database)
        self.reviews = ReviewStore(database)
        self.erasure = ErasureStore(database)
        self.servers = ServerStore(database)
        self.invitations = InvitationStore(database)
        self.directory = Directory(database)
        self.tournaments = TournamentStore(database)
        self.uptime = UptimeStore(database)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Store"]:
        """A store whose writes all stand or all fall. This one is unusable until the block ends."""
        async with self._database.transaction() as connection:
            yield Store(connection)

    async def save(self, table: TableRecord, before: TableRecord | None) -> None:
        """Write what has changed since `before`."""
        await self._database.write(_writes(table, before))

    async def load(self, table_id: int) -> TableRecord | None:
        rows = await self._database.rows(SELECT_TABLE, [table_id])
        return read_table(rows[0]) if rows else None

    async def delete(self, table_id: int) -> None:
        await self._database.rows("DELETE FROM tables WHERE id = ?", [table_id])

    async def highest_id(self) -> int:
        ((highest,),) = await self._database.rows("SELECT coalesce(max(id), 0) FROM tables")
        return int(highest)

    async def open_tables(self) -> list[int]:
        return await self._ids(_OPEN)

    async def open_rematch(self, guild_id: int | None, table_id: int) -> int | None:
        condition = f"guild_id IS ? AND {_OPEN} AND rematch_of = ?"
        return next(iter(await self._ids(condition, guild_id, table_id)), None)

    async def open_in_server(self, guild_id: int) -> int:
        return len(await self._ids(f"guild_id = ? AND {_OPEN}", guild_id))

    async def set_aside(self, table_id: int) -> None:
        """Nothing of the game is changed, so a later release may yet open it."""
        await self._database.rows(
            "UPDATE tables SET blocked = 'broken', due_at = NULL, waiting_for = NULL WHERE id = ?",
            [table_id],
        )

    async def undelivered(self) -> list[int]:
        """Tables that owe their channel or their people something."""
        return await self._ids(f"({UNDELIVERED}) AND blocked IS NOT 'broken'")

    async def due(self, now: float) -> list[int]:
        return await self._ids("due_at <= ? ORDER BY due_at", now)

    async def next_due(self, after: float) -> float | None:
        ((at,),) = await self._database.rows(
            "SELECT min(due_at) FROM tables WHERE due_at > ?", [after]
        )
        return None if at is None else float(at)

    async def tables_of(self, user_id: int) -> list[Listing]:
        """A person's open tables: those waiting for them first, by deadline."""
        return await self._listings(
            f"{_OPEN} AND id IN"
            " (SELECT table_id FROM seats WHERE person = ?1)"
            " ORDER BY waiting_for IS NOT ?1, deadline IS NULL, deadline, id",
            user_id,
        )

    async def waiting_for(self, user_id: int) -> list[Listing]:
        return await self._listings("waiting_for = ? ORDER BY deadline IS NULL, deadline", user_id)

    async def concerning(self, user_id: int) -> list[int]:
        """Tables that a change of this person's settings may affect."""
        holding = (
            "held != '[]' AND EXISTS"
            " (SELECT 1 FROM json_each(held) WHERE json_extract(value, '$[0]') = ?)"
        )
        seated = [listing.id for listing in await self.tables_of(user_id)]
        return seated + await self._ids(holding, user_id)

    async def _listings(self, condition: str, user_id: int) -> list[Listing]:
        query = f"SELECT {', '.join(Listing._fields)} FROM tables WHERE {condition}"
        rows = await self._database.rows(query, [user_id])
        return [Listing(**read_fields(row, Listing._fields)) for row in rows]

    async def _ids(self, condition: str, *values: object) -> list[int]:
        rows = await self._database.rows(f"SELECT id FROM tables WHERE {condition}", values)
        return [row["id"] for row in rows]

    async def fact(self, name: str) -> str | None:
        rows = await self._database.rows("SELECT value FROM facts WHERE name = ?", [name])
        return rows[0]["value"] if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self._database.rows("REPLACE INTO facts (name, value) VALUES (?, ?)", [name, value])

    async def delete_fact(self, name: str) -> None:
        await self._database.rows("DELETE FROM facts WHERE name = ?", [name])
