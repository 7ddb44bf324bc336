"""People's settings."""

from data.database import Connection
from data.records import Preferences
from data.rows import insert_into, names_of, read_fields, values_of

_COLUMNS = names_of(Preferences)
_REPLACE = insert_into("habits", ("user_id", *_COLUMNS), "REPLACE")


class PreferenceStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def load(self, user_id: int) -> Preferences:
        rows = await self._database.rows("SELECT * FROM habits WHERE user_id = ?", [user_id])
        return Preferences(**read_fields(rows[0], _COLUMNS)) if rows else Preferences()

    async def save(self, user_id: int, preferences: Preferences) -> None:
        if preferences == Preferences():
            await self._database.rows("DELETE FROM habits WHERE user_id = ?", [user_id])
        else:
            await self._database.rows(_REPLACE, [user_id, *values_of(preferences, _COLUMNS)])
