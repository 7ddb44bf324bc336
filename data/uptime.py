"""When the bot was down."""

from data.database import Connection, write


class UptimeStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def outages(self) -> list[tuple[float, float]]:
        rows = await self._database.rows("SELECT began_at, ended_at FROM outages ORDER BY began_at")
        return [(began, ended) for began, ended in rows]

    async def add_outage(self, began: float, ended: float, forget_before: float) -> None:
        await write(
            self._database,
            [
                ("DELETE FROM outages WHERE ended_at < ?", [forget_before]),
                ("REPLACE INTO outages VALUES (?, ?)", [began, ended]),
            ],
        )
