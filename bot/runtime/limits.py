"""How many tables may be open."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.runtime.tables import Tables
from data.store import Store


@dataclass(frozen=True)
class Limits:
    store: Store
    tables: Tables
    per_person: int
    per_server: int

    async def require_room_for(self, user_id: int) -> None:
        # Tables at which they are out do not count, but finding those takes a replay of each.
        if len(await self.store.tables_of(user_id)) < self.per_person:
            return
        playing = await self.tables.still_played_by(user_id)
        if sum(not table.terms.private for table in playing) >= self.per_person:
            raise Refusal(
                "You are at as many open tables as you may be: {most}. Finish one, or leave one"
                " through `/games`.",
                most=self.per_person,
            )

    async def require_room_in(self, guild_id: int | None) -> None:
        if guild_id is not None and await self.store.open_in_server(guild_id) >= self.per_server:
            raise Refusal(
                "This server has as many open tables as it may: {most}. One must finish before "
                "another can open.",
                most=self.per_server,
            )
