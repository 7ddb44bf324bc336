"""Finding and deleting what is stored about a person or a server."""

from collections.abc import Iterable

from data.database import Connection


class ErasureStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def tables_naming(self, user_id: int) -> list[int]:
        rows = await self._database.rows(
            "SELECT table_id FROM seats WHERE user_id = ?1"
            " UNION SELECT table_id FROM seats, json_each(former)"
            "  WHERE former != '[]' AND value = ?1"
            " UNION SELECT tables.id FROM tables, json_each(invited)"
            "  WHERE invited != '[]' AND value = ?1"
            " UNION SELECT tables.id FROM tables, json_each(removed)"
            "  WHERE removed != '[]' AND value = ?1",
            [user_id],
        )
        return [table_id for (table_id,) in rows]

    async def delete_ratings(self, user_id: int) -> None:
        await self._database.rows("DELETE FROM ratings WHERE user_id = ?", [user_id])

    async def delete_table(self, table_id: int) -> None:
        await self._database.rows("DELETE FROM tables WHERE id = ?", [table_id])

    async def flush(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        await self._database.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def servers(self) -> set[int]:
        """Those that anything is stored for. Every rating comes from a stored table."""
        rows = await self._database.rows(
            "SELECT DISTINCT guild_id FROM tables WHERE guild_id IS NOT NULL"
            " UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM tournaments"
        )
        return {guild_id for (guild_id,) in rows}

    async def schedule(self, guild_ids: Iterable[int], at: float) -> None:
        """An earlier date stands."""
        sql = "INSERT OR IGNORE INTO departures VALUES (?, ?)"
        await self._database.write((sql, [guild_id, at]) for guild_id in guild_ids)

    async def reprieve(self, guild_ids: Iterable[int]) -> None:
        sql = "DELETE FROM departures WHERE guild_id = ?"
        await self._database.write((sql, [guild_id]) for guild_id in guild_ids)

    async def next_departure(self) -> tuple[int, float] | None:
        rows = await self._database.rows(
            "SELECT guild_id, delete_at FROM departures ORDER BY delete_at LIMIT 1"
        )
        return (rows[0]["guild_id"], rows[0]["delete_at"]) if rows else None

    async def delete_server(self, guild_id: int) -> None:
        async with self._database.transaction() as inside:
            for name in ("tables", "ratings", "servers", "tournaments", "departures"):
                await inside.rows(f"DELETE FROM {name} WHERE guild_id = ?", [guild_id])
            # Having been offered quiet hours is no setting, and is kept only as long as a table.
            await inside.rows(
                "DELETE FROM preferences WHERE time_zone = 'UTC' AND quiet_from = quiet_until"
                " AND pings = 'channel' AND vacations = '[]' AND NOT text_display AND confirms"
                " AND invitations AND language = ''"
                " AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.user_id = preferences.user_id)"
            )
        await self.flush()
