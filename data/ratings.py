"""People's ratings, for each server and game."""

from collections.abc import Iterable, Sequence

from data.database import Connection
from data.records import Rating
from data.rows import insert_into, names_of, placeholders, read_fields, values_of

_COLUMNS = names_of(Rating)
_REPLACE = insert_into("ratings", ("guild_id", "game_id", *_COLUMNS), "REPLACE")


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

    async def of_game(self, guild_id: int, game_id: str) -> list[Rating]:
        rows = await self._database.rows(
            f"SELECT {', '.join(_COLUMNS)} FROM ratings WHERE guild_id = ? AND game_id = ?",
            [guild_id, game_id],
        )
        return [Rating(*row) for row in rows]
