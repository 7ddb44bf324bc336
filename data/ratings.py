"""People's results, for each server and game."""

from collections.abc import Iterable, Sequence

from data.database import Connection
from data.records import Rating
from data.rows import insert_into, names_of, placeholders, read_fields, values_of

_COLUMNS = names_of(Rating)
_REPLACE = insert_into("ratings", ("guild_id", "game_id", *_COLUMNS), "REPLACE")
_NAME_ON_A_SEAT = (
    "SELECT name FROM seats CROSS JOIN tables ON id = table_id"
    " WHERE guild_id = ? AND user_id = ? ORDER BY table_id DESC LIMIT 1"
)
_NAME_IN_A_STINT = (
    "SELECT json_extract(value, '$[1]') FROM tables JOIN seats ON tables.id = table_id,"
    " json_each(stints) WHERE guild_id = ? AND json_extract(value, '$[0]') = ?"
    " ORDER BY table_id DESC LIMIT 1"
)


class RatingStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def of_people(
        self, guild_id: int, game_id: str, people: Sequence[int]
    ) -> dict[int, Rating]:
        rows = await self._database.rows(
            "SELECT * FROM ratings WHERE guild_id = ? AND game_id = ? AND user_id IN "
            f"{placeholders(people)}",
            [guild_id, game_id, *people],
        )
        return {row["user_id"]: Rating(**read_fields(row, _COLUMNS)) for row in rows}

    async def save(self, guild_id: int, game_id: str, ratings: Iterable[Rating]) -> None:
        rows = ([guild_id, game_id, *values_of(rating, _COLUMNS)] for rating in ratings)
        await self._database.write((_REPLACE, row) for row in rows)

    async def of_person(self, user_id: int) -> dict[tuple[int, str], Rating]:
        """By server and game."""
        rows = await self._database.rows("SELECT * FROM ratings WHERE user_id = ?", [user_id])
        return {
            (row["guild_id"], row["game_id"]): Rating(**read_fields(row, _COLUMNS)) for row in rows
        }

    async def leaders(self, guild_id: int, game_id: str, most: int) -> list[Rating]:
        rows = await self._database.rows(
            "SELECT * FROM ratings WHERE guild_id = ? AND game_id = ? AND rated_games"
            " ORDER BY mu - 3 * sigma DESC, user_id LIMIT ?",
            [guild_id, game_id, most],
        )
        return [Rating(**read_fields(row, _COLUMNS)) for row in rows]

    async def rank_of(self, guild_id: int, game_id: str, rating: Rating) -> int:
        """As `leaders` orders them."""
        ((ahead,),) = await self._database.rows(
            "SELECT count(*) FROM ratings WHERE guild_id = ? AND game_id = ? AND rated_games"
            " AND (mu - 3 * sigma, -user_id) > (? - 3 * ?, -?)",
            [guild_id, game_id, rating.mu, rating.sigma, rating.user_id],
        )
        return int(ahead) + 1

    async def name_of(self, guild_id: int, user_id: int) -> str | None:
        """At their latest table on that server."""
        for query in (_NAME_ON_A_SEAT, _NAME_IN_A_STINT):
            if rows := await self._database.rows(query, [guild_id, user_id]):
                return str(rows[0][0])
        return None
