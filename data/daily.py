"""The daily deal's results and boards, and the channels that it is posted in.

A day's deal and each attempt at it are tables. Their event's id is the day, and their event's game
is the player's id, or PAR. So the index of events allows a person one attempt.
"""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Queries, Statement
from data.rows import replace_into

EVENT = "daily"
CHANNELS = "daily_channels"  # the SQL table
PAR = 0
SECRET = "daily secret"


class Result(NamedTuple):
    table_id: int
    day: int
    guild_id: int | None
    user_id: int
    name: str
    over_par: int
    stars: int


class Placed(NamedTuple):
    """A line of a board."""

    rank: int
    user_id: int
    name: str
    figure: int  # the score over par, or a week's stars
    table_id: int
    sharing: int = 1  # how many have that rank, on the board or beyond its end
    out_of: int = 1  # how many have any rank


class DailyStore(Queries):
    async def table_of(self, day: int, player: int) -> int | None:
        sql = "SELECT id FROM tables WHERE event = ? AND event_id = ? AND event_game = ?"
        rows = await self.database.rows(sql, [EVENT, day, player])
        return rows[0]["id"] if rows else None

    async def attempts_of(self, person: int) -> dict[int, tuple[int, str]]:
        """The table and the game's id of each day that a person has begun, latest first."""
        rows = await self.database.rows(
            "SELECT event_id, id, game_id FROM tables WHERE event = ? AND event_game = ?"
            " AND private ORDER BY event_id DESC",
            [EVENT, person],
        )
        return {day: (table_id, game_id) for day, table_id, game_id in rows}

    async def running(self) -> list[int]:
        sql = "SELECT id FROM tables WHERE event = ? AND status = 'playing'"
        return await self._column(sql, EVENT)

    async def give_up_deals_from(self, day: int) -> None:
        """Have these days dealt anew. One that has attempts stays, and counts no further ones."""
        pars = f"event = '{EVENT}' AND event_game = {PAR} AND event_id >= ?1"
        begun = f"SELECT event_id FROM tables WHERE event = '{EVENT}' AND event_game IS NOT {PAR}"
        await self.database.write(
            [
                (f"DELETE FROM tables WHERE {pars} AND event_id NOT IN ({begun})", [day]),
                (f"UPDATE tables SET rewound = 1 WHERE {pars}", [day]),
                ("UPDATE facts SET value = hex(randomblob(32)) WHERE name = ?", [SECRET]),
            ]
        )

    async def save(self, result: Result) -> None:
        await self.database.rows(*replace_into("daily_results", result))

    async def results_of(self, person: int) -> list[Result]:
        """Latest first."""
        sql = "SELECT * FROM daily_results WHERE user_id = ? ORDER BY day DESC"
        return [Result(*row) for row in await self.database.rows(sql, [person])]

    async def delete_results_of(self, person: int) -> None:
        await self.database.rows("DELETE FROM daily_results WHERE user_id = ?", [person])

    async def was_played_between(self, after: int, before: int) -> bool:
        """True if any result is of a day that lies strictly between these two."""
        sql = "SELECT 1 FROM daily_results WHERE day > ? AND day < ? LIMIT 1"
        return before - after > 1 and bool(await self.database.rows(sql, [after, before]))

    async def claim_share(self, table_id: int, channel_id: int) -> bool:
        """Note that an attempt is shared in a channel. False if it has been before."""
        sql = "INSERT OR IGNORE INTO daily_shares VALUES (?, ?)"
        return await self._changes_a_row(sql, table_id, channel_id)

    async def release_share(self, table_id: int, channel_id: int) -> None:
        sql = "DELETE FROM daily_shares WHERE table_id = ? AND channel_id = ?"
        await self.database.rows(sql, [table_id, channel_id])

    async def board(self, guild_id: int, day: int, most: int, reader: int = 0) -> list[Placed]:
        """A day's best, and the reader wherever they are."""
        scores = "SELECT user_id, over_par AS figure, table_id FROM daily_results"
        return await self._ranked(
            f"{scores} WHERE guild_id = ?3 AND day = ?4", [most, reader, guild_id, day]
        )

    async def week(self, guild_id: int, monday: int, most: int, reader: int = 0) -> list[Placed]:
        """Those with the most stars in a week, and the reader wherever they are."""
        return await self._ranked(
            "SELECT user_id, sum(stars) AS figure, max(table_id) AS table_id FROM daily_results"
            " WHERE guild_id = ?3 AND day BETWEEN ?4 AND ?4 + 6 GROUP BY user_id",
            [most, reader, guild_id, monday],
        )

    async def _ranked(self, scores: str, values: Sequence[int]) -> list[Placed]:
        """Rank a query's rows. Equals share a rank, and whoever began first is listed first."""
        rows = await self.database.rows(
            f"WITH scores AS ({scores}), shown AS ("
            "  SELECT * FROM (SELECT * FROM scores ORDER BY figure DESC, table_id LIMIT ?1)"
            "  UNION SELECT * FROM scores WHERE user_id = ?2)"
            " SELECT (SELECT count(*) + 1 FROM scores WHERE figure > shown.figure),"
            " shown.user_id, name, figure, table_id,"
            " (SELECT count(*) FROM scores WHERE figure = shown.figure),"
            " (SELECT count(*) FROM scores)"
            " FROM shown JOIN daily_results USING (table_id) ORDER BY figure DESC, table_id",
            values,
        )
        return [Placed(*row) for row in rows]

    async def channel_of(self, guild_id: int) -> int | None:
        sql = "SELECT channel_id FROM daily_channels WHERE guild_id = ?"
        rows = await self.database.rows(sql, [guild_id])
        return rows[0]["channel_id"] if rows else None

    def setting_channel(self, guild_id: int, channel_id: int | None) -> Statement:
        if channel_id is None:
            return "DELETE FROM daily_channels WHERE guild_id = ?", [guild_id]
        return "REPLACE INTO daily_channels VALUES (?, ?)", [guild_id, channel_id]

    async def with_channels(self) -> list[int]:
        return await self._column("SELECT guild_id FROM daily_channels")
