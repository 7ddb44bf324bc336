"""People's settings."""

from collections.abc import Sequence

from data.database import Queries
from data.records import Preferences
from data.rows import placeholders, read, replace_into


class PreferenceStore(Queries):
    async def load(self, user_ids: Sequence[int]) -> dict[int, Preferences]:
        rows = await self.database.rows(
            f"SELECT * FROM preferences WHERE user_id IN {placeholders(user_ids)}",
            user_ids,
        )
        stored = {row["user_id"]: read(Preferences, row) for row in rows}
        return dict.fromkeys(user_ids, Preferences()) | stored

    async def save(self, user_id: int, preferences: Preferences) -> None:
        if preferences == Preferences():
            await self.database.rows("DELETE FROM preferences WHERE user_id = ?", [user_id])
        else:
            await self.database.rows(*replace_into("preferences", preferences, user_id=user_id))
