"""People's ratings, and queries over the stored outcomes of their games."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from data.database import Queries
from data.records import Place
from data.rows import placeholders, read, replace_into

# The games that count for person ?2 on server ?1.
_COUNTED = (
    "outcomes AS own CROSS JOIN tables ON id = own.table_id {}"
    " WHERE guild_id IS ?1 AND own.person = ?2 AND own.place AND blocked IS NOT 'broken'"
    " AND NOT private"
)


@dataclass(frozen=True)
class Rating:
    """One person at one game on one server. `mu` and `sigma` are OpenSkill's."""

    user_id: int
    mu: float
    sigma: float
    rated_games: int = 0


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0


class HeadToHead(NamedTuple):
    won: int
    lost: int
    tied: int


class StandingsStore(Queries):
    async def games_of(self, guild_id: int | None, person: int) -> list[Place]:
        """The games that count for a person, latest first."""
        rows = await self.database.rows(
            f"SELECT {', '.join(Place._fields)} FROM {_COUNTED.format('')}"
            " ORDER BY coalesce(ended_at, opened_at) DESC, id DESC",
            [guild_id, person],
        )
        return [Place(*row) for row in rows]

    async def tallies(self, guild_id: int, person: int, *, rated: bool) -> dict[str, Tally]:
        """A person's games and wins, or only the rated ones, by the game's id."""
        rows = await self.database.rows(
            "SELECT game_id, count(*), sum(place = 1 AND leaving IS NULL)"
            f" FROM {_COUNTED.format('')} AND (rating IS NOT NULL OR NOT ?3) GROUP BY game_id",
            [guild_id, person, rated],
        )
        return {game_id: Tally(games, wins) for game_id, games, wins in rows}

    async def lately_rated(self, guild_id: int, game_id: str, now: float, span: float) -> set[int]:
        """Who has had a rated game within that span. One dated further ahead had a wrong date."""
        sql = (
            "SELECT DISTINCT person FROM tables CROSS JOIN outcomes ON table_id = id"
            " WHERE guild_id = ? AND game_id = ? AND abs(coalesce(ended_at, opened_at) - ?) <= ?"
            " AND rating IS NOT NULL"
        )
        return set(await self._column(sql, guild_id, game_id, now, span))

    async def against_computers(self, guild_id: int, person: int) -> dict[tuple[str, str], Tally]:
        """A person's games with nobody else, by the game's id and the computers' level."""
        rows = await self.database.rows(
            "SELECT game_id,"
            " (SELECT level FROM seats WHERE table_id = id AND number != own.seat) AS level,"
            f" count(*), sum(place = 1 AND leaving IS NULL) FROM {_COUNTED.format('')}"
            " AND NOT EXISTS (SELECT 1 FROM outcomes WHERE table_id = id AND number != own.number"
            "  AND (person OR anonymous)) GROUP BY game_id, level",
            [guild_id, person],
        )
        return {(game_id, level): Tally(games, wins) for game_id, level, games, wins in rows}

    async def head_to_head(self, guild_id: int, person: int, other: int) -> HeadToHead:
        theirs = "CROSS JOIN outcomes AS other ON other.table_id = id AND other.person = ?3"
        (row,) = await self.database.rows(
            "SELECT total(own.place < other.place), total(own.place > other.place),"
            f" total(own.place = other.place) FROM {_COUNTED.format(theirs)}",
            [guild_id, person, other],
        )
        return HeadToHead(*map(int, row))

    async def wins_among(self, guild_id: int, people: Sequence[int]) -> dict[int, int]:
        """Each person's wins in the games that exactly these people have played. Empty if none."""
        same = "SELECT json_group_array(person) FROM (SELECT person FROM outcomes"
        same += " WHERE table_id = id AND person AND place ORDER BY person)"
        return await self._mapping(
            "SELECT person, sum(place = 1 AND leaving IS NULL) FROM outcomes WHERE person AND place"
            f" AND table_id IN (SELECT id FROM {_COUNTED.format('')} AND ({same}) = json(?3))"
            " GROUP BY person",
            *(guild_id, people[0], json.dumps(sorted(people))),
        )

    async def name_of(self, guild_id: int, person: int) -> str | None:
        """The name under which a person last played on that server."""
        rows = await self.database.rows(
            f"SELECT name FROM {_COUNTED.format('')} ORDER BY own.table_id DESC LIMIT 1",
            [guild_id, person],
        )
        return rows[0]["name"] if rows else None

    async def ratings_at(
        self, guild_id: int, game_id: str, people: Sequence[int] | None = None
    ) -> dict[int, Rating]:
        """The ratings of these people at one game, or else of everyone."""
        chosen = "" if people is None else f" AND user_id IN {placeholders(people)}"
        rows = await self.database.rows(
            f"SELECT * FROM ratings WHERE guild_id = ? AND game_id = ?{chosen}",
            [guild_id, game_id, *(people or ())],
        )
        return {row["user_id"]: read(Rating, row) for row in rows}

    async def ratings_of(self, user_id: int) -> dict[tuple[int, str], Rating]:
        """A person's ratings, by server and game."""
        rows = await self.database.rows("SELECT * FROM ratings WHERE user_id = ?", [user_id])
        return {(row["guild_id"], row["game_id"]): read(Rating, row) for row in rows}

    async def save(self, guild_id: int, game_id: str, ratings: Iterable[Rating]) -> None:
        await self.database.write(
            replace_into("ratings", rating, guild_id=guild_id, game_id=game_id)
            for rating in ratings
        )

    async def delete_ratings(self, user_id: int) -> None:
        await self.database.rows("DELETE FROM ratings WHERE user_id = ?", [user_id])
