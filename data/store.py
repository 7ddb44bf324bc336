"""Saving and finding tables."""

from data.database import Database
from data.erasure import ErasureStore
from data.habits import HabitStore
from data.ratings import Count, RatingStore, update_ratings
from data.records import Listing, Move, TableRecord
from data.rows import SEAT_COLUMNS, TABLE_COLUMNS, insert_into, read_fields, read_table, values_of
from data.uptime import UptimeStore

_OPEN = "status IN ('lobby', 'playing') AND blocked IS NOT 'broken'"
_INSERT_TABLE = insert_into("tables", TABLE_COLUMNS)
_INSERT_SEAT = insert_into("seats", ("table_id", "number", *SEAT_COLUMNS))
_INSERT_MOVE = insert_into("moves", ("table_id", "number", *Move._fields))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.habits = HabitStore(database)
        self.ratings = RatingStore(database)
        self.erasure = ErasureStore(database)
        self.uptime = UptimeStore(database)

    async def save(
        self, table: TableRecord, before: TableRecord | None, count: Count | None = None
    ) -> None:
        """Write what has changed since `before`, and any result to `count`, in one transaction."""
        async with self._database.transaction() as connection:
            if before is None:
                await connection.execute_fetchall(_INSERT_TABLE, values_of(table, TABLE_COLUMNS))
            elif changed := [c for c in TABLE_COLUMNS if getattr(table, c) != getattr(before, c)]:
                await connection.execute_fetchall(
                    f"UPDATE tables SET {', '.join(f'{c} = ?' for c in changed)} WHERE id = ?",
                    [*values_of(table, changed), table.id],
                )
            if before is None or table.seats != before.seats:
                await connection.execute_fetchall(
                    "DELETE FROM seats WHERE table_id = ?", [table.id]
                )
                await connection.executemany(
                    _INSERT_SEAT,
                    [(table.id, n, *values_of(s, SEAT_COLUMNS)) for n, s in enumerate(table.seats)],
                )
            known = len(before.moves) if before else 0
            if moves := [(table.id, n, *move) for n, move in enumerate(table.moves[known:], known)]:
                await connection.executemany(_INSERT_MOVE, moves)
            if count:
                await update_ratings(connection, table, count)

    async def load(self, table_id: int) -> TableRecord | None:
        """The caller keeps others from saving this table meanwhile."""
        rows = self._database.rows
        found = await rows("SELECT * FROM tables WHERE id = ?", [table_id])
        if not found:
            return None
        seats = await rows("SELECT * FROM seats WHERE table_id = ? ORDER BY number", [table_id])
        moves = await rows("SELECT * FROM moves WHERE table_id = ? ORDER BY number", [table_id])
        return read_table(found[0], seats, moves)

    async def highest_id(self) -> int:
        ((highest,),) = await self._database.rows("SELECT coalesce(max(id), 0) FROM tables")
        return int(highest)

    async def has_open_rematch(self, guild_id: int | None, table_id: int) -> bool:
        return bool(
            await self._ids(
                f"guild_id IS ? AND {_OPEN} AND rematch_of = ?",
                guild_id,
                table_id,
            )
        )

    async def open_in_server(self, guild_id: int) -> int:
        return len(await self._ids(f"guild_id = ? AND {_OPEN}", guild_id))

    async def set_aside(self, table_id: int) -> None:
        """Nothing of the game is changed, so a later release may yet open it."""
        await self._database.rows(
            "UPDATE tables SET blocked = 'broken', due_at = NULL, waiting_for = NULL WHERE id = ?",
            [table_id],
        )

    async def behind(self) -> list[int]:
        """Tables whose message is out of date and can be posted."""
        return await self._ids("shown_revision < revision AND blocked IS NULL")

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
            " (SELECT table_id FROM seats WHERE user_id = ?1 AND NOT resigned)"
            " ORDER BY waiting_for IS NOT ?1, deadline IS NULL, deadline, id",
            user_id,
        )

    async def waiting_for(self, user_id: int) -> list[Listing]:
        return await self._listings("waiting_for = ? ORDER BY deadline", user_id)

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
