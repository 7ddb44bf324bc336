"""When the bot was down."""

from collections.abc import Iterable

from data.database import Connection


class UptimeStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def outages(self) -> list[tuple[float, float]]:
        rows = await self._database.rows("SELECT began_at, ended_at FROM outages ORDER BY began_at")
        return [(began, ended) for began, ended in rows]

    async def save(self, outages: Iterable[tuple[float, float]]) -> None:
        inserts = (("REPLACE INTO outages VALUES (?, ?)", outage) for outage in outages)
        await self._database.write([("DELETE FROM outages", ()), *inserts])
