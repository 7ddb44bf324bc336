"""People's settings, and servers'."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from data.database import Connection, Queries
from data.records import Preferences, ServerSettings
from data.rows import placeholders, read, replace_into


class ServerStore(Queries):
    async def of(self, guild_id: int | None) -> ServerSettings:
        return await _load(self.database, guild_id)

    async def change(self, guild_id: int, **changes: Any) -> ServerSettings:
        async with self.database.transaction() as inside:
            settings = replace(await _load(inside, guild_id), **changes)
            await inside.rows(*replace_into("servers", settings, guild_id=guild_id))
        return settings

    async def claim_role_ping(self, guild_id: int, now: float, seconds_apart: float) -> bool:
        """Claim the right to ping the server's role, which is granted at most once in that long."""
        sql = (
            "UPDATE servers SET role_pinged_at = ?1 WHERE guild_id = ?2"
            " AND (role_pinged_at IS NULL OR abs(?1 - role_pinged_at) >= ?3)"
        )
        return await self._changes_a_row(sql, now, guild_id, seconds_apart)


async def _load(connection: Connection, guild_id: int | None) -> ServerSettings:
    rows = await connection.rows("SELECT * FROM servers WHERE guild_id = ?", [guild_id])
    return read(ServerSettings, rows[0]) if rows else ServerSettings()


class PreferenceStore(Queries):
    async def load(self, user_ids: Sequence[int]) -> dict[int, Preferences]:
        rows = await self.database.rows(
            f"SELECT * FROM preferences WHERE user_id IN {placeholders(user_ids)}",
            user_ids,
        )
        stored = {row["user_id"]: read(Preferences, row) for row in rows}
        return dict.fromkeys(user_ids, Preferences()) | stored

    async def save(self, user_id: int, preferences: Preferences) -> None:
        if preferences == Preferences():
            await self.database.rows("DELETE FROM preferences WHERE user_id = ?", [user_id])
        else:
            await self.database.rows(*replace_into("preferences", preferences, user_id=user_id))
