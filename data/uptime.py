"""When the bot, or one of its shards, was down."""

from collections.abc import Iterable
from typing import NamedTuple

from data.database import Queries


class Shard(NamedTuple):
    number: int
    out_of: int

    def serves(self, guild_id: int | None) -> bool:
        """Apply Discord's formula. Direct messages are on the first shard."""
        return ((guild_id or 0) >> 22) % self.out_of == self.number


WHOLE_BOT = Shard(0, 1)


class Outage(NamedTuple):
    began: float
    ended: float
    shard: Shard = WHOLE_BOT


class UptimeStore(Queries):
    async def outages(self) -> list[Outage]:
        rows = await self.database.rows("SELECT * FROM outages ORDER BY began_at")
        return [Outage(began, ended, Shard(*shard)) for began, ended, *shard in rows]

    async def save(self, outages: Iterable[Outage]) -> None:
        sql = "INSERT INTO outages VALUES (?, ?, ?, ?)"
        inserts = ((sql, (began, ended, *shard)) for began, ended, shard in outages)
        await self.database.write([("DELETE FROM outages", ()), *inserts])
