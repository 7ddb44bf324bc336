"""Finding a server's tables, without replaying them."""

from data.database import Connection
from data.records import Place

_HELD_A_SEAT = (
    "id IN (SELECT table_id FROM seats WHERE user_id = ?{0} UNION"
    " SELECT table_id FROM seats, json_each(former) WHERE former != '[]' AND value = ?{0})"
)


class Directory:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def open_in(self, guild_id: int) -> list[Place]:
        """Lobbies, then games with a free seat, then the others. Of each, the newest first."""
        return await self._places(
            "guild_id = ? AND status IN ('lobby', 'playing') ORDER BY status != 'lobby',"
            " tournament_id IS NOT NULL,"
            " NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id AND resigned), id DESC",
            guild_id,
        )

    async def finished_by(self, guild_id: int | None, *people: int) -> list[Place]:
        """Games at which all of them sat, the latest first."""
        seated = " AND ".join(_HELD_A_SEAT.format(n) for n in range(2, 2 + len(people)))
        return await self._places(
            f"guild_id IS ?1 AND status = 'finished' AND {seated}"
            " ORDER BY coalesce(ended_at, opened_at) DESC, id DESC",
            guild_id,
            *people,
        )

    async def any_in(self, guild_id: int, channel_id: int) -> bool:
        return bool(
            await self._places("guild_id = ? AND channel_id = ? LIMIT 1", guild_id, channel_id)
        )

    async def _places(self, condition: str, *values: object) -> list[Place]:
        columns = ", ".join(Place._fields)
        query = f"SELECT {columns} FROM tables WHERE blocked IS NOT 'broken' AND {condition}"
        return [Place(*row) for row in await self._database.rows(query, values)]
