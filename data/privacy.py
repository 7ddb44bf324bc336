"""Finding and deleting what is stored about a person or a server."""

from collections.abc import Iterable, Mapping

from data.database import Queries
from data.records import FORMER_PLAYER

_OF_SERVERS = "tables", "ratings", "servers", "tournaments", "daily_channels", "regulars"


class PrivacyStore(Queries):
    async def tables_naming(self, user_id: int) -> list[int]:
        return await self._column(
            "SELECT table_id FROM seats WHERE person = ?1"
            " UNION SELECT tables.id FROM tables, json_each(leavers)"
            "  WHERE leavers != '[]' AND json_extract(value, '$[0]') = ?1"
            " UNION SELECT tables.id FROM tables, json_each(invited)"
            "  WHERE invited != '[]' AND value = ?1"
            " UNION SELECT tables.id FROM tables, json_each(turned_down)"
            "  WHERE turned_down != '[]' AND value = ?1"
            " UNION SELECT tables.id FROM tables, json_each(removed)"
            "  WHERE removed != '[]' AND value = ?1",
            user_id,
        )

    async def log_deletions(self, deletions: Mapping[int, float]) -> None:
        sql = (
            "INSERT INTO deletions VALUES (?1, ?2)"
            " ON CONFLICT (pseudonym) DO UPDATE SET deleted_at = max(deleted_at, ?2)"
        )
        await self.database.write((sql, row) for row in deletions.items())

    async def deletions(self) -> dict[int, float]:
        """When each pseudonym's data was last deleted."""
        return await self._mapping("SELECT * FROM deletions")

    async def anonymised_tables(self) -> list[int]:
        sql = "SELECT DISTINCT table_id FROM seats WHERE name = ?1 OR instr(stints, ?1)"
        return await self._column(sql, FORMER_PLAYER)

    async def people(self) -> set[int]:
        """Return everyone whom a table, a setting or an invitation names."""
        rows = await self.database.rows(
            "SELECT person FROM seats UNION SELECT user_id FROM preferences"
            " UNION SELECT json_extract(value, '$[0]') FROM tables, json_each(leavers)"
            " UNION SELECT value FROM tables, json_each(invited)"
            " UNION SELECT value FROM tables, json_each(turned_down)"
            " UNION SELECT value FROM tables, json_each(removed)"
            " UNION SELECT guest_id FROM invitations UNION SELECT host_id FROM invitations"
        )
        return {person for (person,) in rows if person and person > 0}

    async def adopt_allowances_of(self, later: "PrivacyStore") -> None:
        """Take over what a replaced database had kept of deleted people's limits."""
        rows = await later.database.rows("SELECT * FROM used_allowances")
        same = "DELETE FROM used_allowances WHERE (pseudonym, kind, began) = (?, ?, ?)"
        insert = "INSERT INTO used_allowances VALUES (?, ?, ?, ?, ?)"
        await self.database.write(
            [*((same, row[:3]) for row in rows), *((insert, row[:]) for row in rows)]
        )

    async def flush(self) -> None:
        """Empty the write-ahead log, in which deleted rows linger."""
        await self.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def servers(self) -> set[int]:
        """Return the servers that anything is stored for."""
        selects = (f"SELECT guild_id FROM {name} WHERE guild_id" for name in _OF_SERVERS)
        return set(await self._column(" UNION ".join(selects)))

    async def schedule(self, guild_ids: Iterable[int], at: float) -> None:
        """Set when these servers' data is to be deleted, unless it has a date already."""
        sql = "INSERT OR IGNORE INTO departures VALUES (?, ?)"
        await self.database.write((sql, [guild_id, at]) for guild_id in guild_ids)

    async def unschedule(self, guild_ids: Iterable[int]) -> None:
        sql = "DELETE FROM departures WHERE guild_id = ?"
        await self.database.write((sql, [guild_id]) for guild_id in guild_ids)

    async def next_departure(self) -> tuple[int, float] | None:
        rows = await self.database.rows(
            "SELECT guild_id, delete_at FROM departures ORDER BY delete_at LIMIT 1"
        )
        return (rows[0]["guild_id"], rows[0]["delete_at"]) if rows else None

    async def delete_server(self, guild_id: int) -> None:
        async with self.database.transaction() as inside:
            for name in (*_OF_SERVERS, "departures"):
                await inside.rows(f"DELETE FROM {name} WHERE guild_id = ?", [guild_id])
            # Having been offered quiet hours is no setting, and is kept only as long as a table.
            await inside.rows(
                "DELETE FROM preferences WHERE time_zone = 'UTC' AND quiet_from = quiet_until"
                " AND pings = 'channel' AND vacations = '[]' AND NOT text_display"
                " AND NOT confirms AND invitations AND language = ''"
                " AND NOT EXISTS (SELECT 1 FROM seats WHERE person = user_id)"
            )
        await self.flush()
