"""What people have used of the limits on invitations, vacations, reviews and daily deals."""

from collections.abc import Iterable
from enum import StrEnum

from data.database import Queries


class Allowance(StrEnum):
    VACATION = "vacation"
    REVIEW = "review"
    DAILY = "daily"


class AllowanceStore(Queries):
    """Keeps, under a pseudonym, what someone had used when they deleted their data."""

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


class InvitationStore(Queries):
    """Keeps the recent invitations that have pinged someone who has not come."""

    async def hosts_of(self, guest_id: int, pseudonym: int) -> list[int]:
        """The host's id or pseudonym, once for each invitation of this guest."""
        sql = "SELECT host_id FROM invitations WHERE guest_id IN (?, ?)"
        return await self._column(sql, guest_id, pseudonym)

    async def add(self, guest_id: int, host_id: int, now: float) -> None:
        await self.database.rows(
            "INSERT INTO invitations VALUES (?, ?, ?)", [guest_id, host_id, now]
        )

    async def accepted(self, guest_id: int, host_id: int) -> None:
        sql = "DELETE FROM invitations WHERE guest_id = ? AND host_id = ?"
        await self.database.rows(sql, [guest_id, host_id])

    async def keep_only_recent(self, now: float, seconds: float) -> None:
        """Delete the older ones, and any that a wrong date has put as far ahead."""
        sql = "DELETE FROM invitations WHERE abs(sent_at - ?) > ?"
        await self.database.rows(sql, [now, seconds])

    async def times_naming(self, user_id: int) -> list[tuple[bool, float]]:
        """Return when each of a person's invitations was sent, and whether they sent it."""
        sql = "SELECT host_id = ?1, sent_at FROM invitations WHERE ?1 IN (guest_id, host_id)"
        return [(bool(sent), at) for sent, at in await self.database.rows(sql, [user_id])]

    async def rename(self, user_id: int, pseudonym: int) -> None:
        await self.database.write(
            (f"UPDATE invitations SET {column} = ? WHERE {column} = ?", [pseudonym, user_id])
            for column in ("guest_id", "host_id")
        )
