"""What people had used of a limit when they deleted their data, kept under their pseudonyms."""

from collections.abc import Iterable
from enum import StrEnum

from data.database import Queries


class Allowance(StrEnum):
    VACATION = "vacation"
    REVIEW = "review"
    DAILY = "daily"


class AllowanceStore(Queries):
    async def used(self, pseudonym: int, kind: Allowance) -> list[tuple[float, float]]:
        """Return when each of a pseudonym's uses of an allowance began and ended."""
        sql = "SELECT began, ended FROM used_allowances WHERE pseudonym = ? AND kind = ?"
        return [(a, b) for a, b in await self.database.rows(sql, [pseudonym, kind])]

    async def keep(
        self, pseudonym: int, kind: Allowance, uses: Iterable[tuple[float, float]], seconds: float
    ) -> None:
        """Store these uses, each until that many seconds after its end."""
        sql = "INSERT INTO used_allowances VALUES (?, ?, ?, ?, ?)"
        await self.database.write((sql, [pseudonym, kind, a, b, b + seconds]) for a, b in uses)

    async def delete_expired(self, now: float) -> None:
        await self.database.rows("DELETE FROM used_allowances WHERE keep_until <= ?", [now])
