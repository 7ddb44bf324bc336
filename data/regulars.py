"""The people whom Kamon keeps playing."""

from dataclasses import astuple, dataclass

from data.database import Queries, Statement
from data.rows import read, stored

KIND, TABLE = "regular", "regulars"  # in the outbox, and in SQL


@dataclass(frozen=True)
class Regular:
    guild_id: int
    user_id: int
    channel_id: int  # where their lobbies open, if the server's settings allow
    games: tuple[str, ...]
    tables: int  # at once, and 0 once it has ended
    seen_at: float
    missed: bool = False  # a game, which ends it
    id: int = 0


def ending(guild_id: int, user_id: int) -> Statement:
    return "UPDATE regulars SET tables = 0 WHERE guild_id = ? AND user_id = ?", [guild_id, user_id]


class RegularStore(Queries):
    async def get(self, regular_id: int) -> Regular | None:
        return next(iter(await self._where("id = ?", regular_id)), None)

    async def of_person(self, user_id: int) -> dict[int, Regular]:
        """Return a person's choices, by their servers."""
        return {each.guild_id: each for each in await self._where("user_id = ?", user_id)}

    async def of_server(self, guild_id: int) -> list[Regular]:
        """Return those who want tables, or who still have a seat in a lobby from when they did."""
        seated = (
            "SELECT person FROM tables JOIN seats ON table_id = tables.id"
            " WHERE tables.guild_id = ?1 AND status = 'lobby' AND automatic"
        )
        return await self._where(f"guild_id = ?1 AND (tables OR user_id IN ({seated}))", guild_id)

    async def everyone(self) -> list[Regular]:
        return await self._where("1")

    async def choose(self, regular: Regular) -> None:
        """Store a person's choices in place of any earlier ones, whose id they keep."""
        sql = (
            "INSERT INTO regulars VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, 0)"
            " ON CONFLICT (user_id, guild_id)"
            " DO UPDATE SET (channel_id, games, tables, seen_at, missed) = (?3, ?4, ?5, ?6, 0)"
        )
        await self.database.rows(sql, list(map(stored, astuple(regular)[:6])))

    async def note_seen(self, user_id: int, now: float) -> None:
        sql = "UPDATE regulars SET seen_at = ? WHERE user_id = ? AND tables"
        await self.database.rows(sql, [now, user_id])

    async def note_missed(self, guild_id: int, user_id: int) -> None:
        sql = "UPDATE regulars SET missed = 1 WHERE guild_id = ? AND user_id = ? AND tables"
        await self.database.rows(sql, [guild_id, user_id])

    async def delete(self, user_id: int) -> None:
        await self.database.rows("DELETE FROM regulars WHERE user_id = ?", [user_id])

    async def latest_tables(self, guild_id: int) -> dict[str, int]:
        """Return the id of a server's latest table of each game."""
        sql = "SELECT game_id, max(id) FROM tables WHERE guild_id = ? AND NOT private GROUP BY 1"
        return await self._mapping(sql, guild_id)

    async def _where(self, condition: str, *values: object) -> list[Regular]:
        rows = await self.database.rows(f"SELECT * FROM regulars WHERE {condition}", values)
        return [read(Regular, row) for row in rows]
