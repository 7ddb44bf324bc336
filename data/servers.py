"""Servers' settings."""

from dataclasses import replace
from typing import Any

from data.database import Connection
from data.records import ServerSettings
from data.rows import insert_into, names_of, read_fields, values_of

_COLUMNS = names_of(ServerSettings)
_SAVE = (
    f"{insert_into('servers', ('guild_id', *_COLUMNS))} ON CONFLICT (guild_id) DO UPDATE SET "
    + ", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)
)


class ServerStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def of(self, guild_id: int | None) -> ServerSettings:
        return await _load(self._database, guild_id)

    async def change(self, guild_id: int, **changes: Any) -> ServerSettings:
        async with self._database.transaction() as inside:
            settings = replace(await _load(inside, guild_id), **changes)
            await inside.rows(_SAVE, [guild_id, *values_of(settings, _COLUMNS)])
        return settings

    async def claim_role_ping(self, guild_id: int, now: float, seconds_apart: float) -> bool:
        """True at most once in that long."""
        async with self._database.transaction() as inside:
            await inside.rows(
                "UPDATE servers SET role_pinged_at = ?1 WHERE guild_id = ?2"
                " AND (role_pinged_at IS NULL OR abs(?1 - role_pinged_at) >= ?3)",
                [now, guild_id, seconds_apart],
            )
            ((changed,),) = await inside.rows("SELECT changes()")
        return bool(changed)


async def _load(connection: Connection, guild_id: int | None) -> ServerSettings:
    rows = await connection.rows("SELECT * FROM servers WHERE guild_id = ?", [guild_id])
    return ServerSettings(**read_fields(rows[0], _COLUMNS)) if rows else ServerSettings()
