"""Saving and finding tournaments."""

import msgspec

from data.database import Connection
from data.records import Status
from data.tournament_records import Tournament

_decode = msgspec.json.Decoder(Tournament).decode


class TournamentStore:
    def __init__(self, database: Connection) -> None:
        self._database = database

    async def save(self, tournament: Tournament) -> None:
        document = msgspec.json.encode(tournament).decode()
        await self._database.rows(
            "REPLACE INTO tournaments VALUES (?, ?, ?, ?)",
            [tournament.id, tournament.guild_id, tournament.settled, document],
        )

    async def load(self, tournament_id: int) -> Tournament | None:
        return next(iter(await self._where("id = ?", tournament_id)), None)

    async def unsettled(self) -> list[Tournament]:
        return await self._where("NOT settled")

    async def of_server(self, guild_id: int) -> list[Tournament]:
        """The newest first."""
        return await self._where("guild_id = ? ORDER BY id DESC", guild_id)

    async def perhaps_naming(self, user_id: int) -> list[Tournament]:
        """With any in which those digits merely occur."""
        return await self._where("instr(document, ?)", str(user_id))

    async def highest_id(self) -> int:
        ((highest,),) = await self._database.rows("SELECT coalesce(max(id), 0) FROM tournaments")
        return int(highest)

    async def tables_of(self, tournament_id: int) -> dict[int, tuple[int, bool]]:
        """For each fixture that has a table, its id and whether it is still being played."""
        rows = await self._database.rows(
            "SELECT fixture, id, status = ? AND blocked IS NOT 'broken' FROM tables"
            " WHERE tournament_id = ?",
            [Status.PLAYING, tournament_id],
        )
        return {fixture: (table_id, bool(running)) for fixture, table_id, running in rows}

    async def _where(self, condition: str, *values: object) -> list[Tournament]:
        rows = await self._database.rows(
            f"SELECT document FROM tournaments WHERE {condition}", values
        )
        return [_decode(document) for (document,) in rows]
