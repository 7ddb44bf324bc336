"""Saving and finding deliveries. A trigger deletes each together with its subject."""

from data.database import Queries, Statement
from data.delivery import Delivery, Key, Owed
from data.rows import read, replace_into


def saving(key: Key, delivery: Delivery) -> Statement:
    found_by = {"owed": delivery.owed, "wake_at": delivery.wake_at}
    return replace_into("outbox", delivery, kind=key.kind, subject_id=key.id, **found_by)


class OutboxStore(Queries):
    async def load(self, key: Key) -> Delivery:
        sql = "SELECT * FROM outbox WHERE kind = ? AND subject_id = ?"
        rows = await self.database.rows(sql, key)
        return read(Delivery, rows[0]) if rows else Delivery()

    async def owed(self) -> list[Key]:
        return await self._keys("owed")

    async def cast_doubt(self) -> None:
        """Note that any message which is owed may have been sent just before the last run ended."""
        sql = "UPDATE outbox SET in_doubt = 1 WHERE owed AND owed = ?"
        await self.database.rows(sql, [Owed.MESSAGE])

    async def due(self, now: float) -> list[Key]:
        return await self._keys("wake_at <= ?", now)

    async def next_due(self, after: float) -> float | None:
        (at,) = await self._column("SELECT min(wake_at) FROM outbox WHERE wake_at > ?", after)
        return None if at is None else float(at)

    async def naming(self, person: int, *, only_held: bool = False) -> list[Key]:
        held = "wake_at > 0 AND " if only_held else ""
        return await self._keys(f"{held}instr(notices, ?)", f"[{person},")

    async def _keys(self, condition: str, *values: object) -> list[Key]:
        sql = f"SELECT kind, subject_id FROM outbox WHERE {condition}"
        return [Key(*row) for row in await self.database.rows(sql, values)]
