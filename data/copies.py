"""The copies that a migration or a restore leaves beside the database, and when each expires."""

import re
from collections.abc import Mapping
from glob import escape
from pathlib import Path

from data.database import Queries

_SUFFIX = re.compile(
    r"\.(format-\d+(\.\w{8}\.partial)?|replaced-wal|replaced-\d{8}-\d{6}\+*|restoring-\w{8})"
    r"(-wal|-shm|-journal)?"
)


def copies_of(database: Path) -> list[Path]:
    """List the copies that Kamon has named. An operator's own backups are not among them."""
    return sorted(
        file
        for path in {database.absolute(), database.resolve()}
        for file in path.parent.glob(f"{escape(path.name)}.*")
        if _SUFFIX.fullmatch(file.name.removeprefix(path.name))
    )


class CopyStore(Queries):
    async def expiries(self) -> dict[str, float]:
        """When each copy is to be deleted, by its file's name."""
        return await self._mapping("SELECT * FROM copies")

    async def save(self, expiries: Mapping[str, float]) -> None:
        inserts = (("INSERT INTO copies VALUES (?, ?)", row) for row in expiries.items())
        await self.database.write([("DELETE FROM copies", ()), *inserts])
