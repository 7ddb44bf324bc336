"""People's reviews of their finished games, each as one JSON document."""

from data.database import Queries


class ReviewStore(Queries):
    async def load(self, table_id: int, user_id: int) -> str | None:
        sql = "SELECT document FROM reviews WHERE table_id = ? AND user_id = ?"
        rows = await self.database.rows(sql, [table_id, user_id])
        return rows[0]["document"] if rows else None

    async def all_of(self, user_id: int) -> dict[int, str]:
        sql = "SELECT table_id, document FROM reviews WHERE user_id = ?"
        return await self._mapping(sql, user_id)

    async def save(self, table_id: int, user_id: int, now: float, document: str) -> None:
        """Store a review. One that is taken further keeps the time at which it was first made."""
        sql = (
            "INSERT INTO reviews VALUES (?, ?, ?, ?)"
            " ON CONFLICT (table_id, user_id) DO UPDATE SET document = excluded.document"
        )
        await self.database.rows(sql, [table_id, user_id, now, document])

    async def times_since(self, user_id: int, at: float) -> list[float]:
        """Return when a person's reviews since that time were made, earliest first."""
        sql = "SELECT made_at FROM reviews WHERE user_id = ? AND made_at > ? ORDER BY made_at"
        return await self._column(sql, user_id, at)

    async def delete_all_of(self, user_id: int) -> None:
        await self.database.rows("DELETE FROM reviews WHERE user_id = ?", [user_id])
