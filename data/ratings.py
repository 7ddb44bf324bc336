"""People's results, for each server and game."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields

from data.database import Database
from data.records import Rating, TableRecord
from data.rows import insert_into, read_fields, values_of

Count = Callable[[Mapping[int, Rating]], Sequence[Rating]]

_COLUMNS = tuple(field.name for field in fields(Rating))
_REPLACE = insert_into("ratings", ("guild_id", "game_id", *_COLUMNS), "REPLACE")


def update_ratings(connection: sqlite3.Connection, table: TableRecord, count: Count) -> None:
    """Inside the transaction that ends the game, so that it is counted exactly once."""
    people = [holder for seat in table.seats for holder in seat.holders]
    key = table.guild_id, table.game_id
    rows = connection.execute(
        "SELECT * FROM ratings WHERE guild_id = ? AND game_id = ? AND user_id IN "
        f"({', '.join('?' * len(people))})",
        [*key, *people],
    )
    after = count({row["user_id"]: Rating(**read_fields(row, _COLUMNS)) for row in rows})
    connection.executemany(_REPLACE, [(*key, *values_of(rating, _COLUMNS)) for rating in after])


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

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
