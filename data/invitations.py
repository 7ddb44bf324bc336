"""Recent invitations that have pinged someone who has not come."""

from data.database import Queries


class InvitationStore(Queries):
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
