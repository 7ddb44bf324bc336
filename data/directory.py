"""Finding a server's tables, without replaying them."""

from data.database import Queries
from data.records import Place


class Directory(Queries):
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
