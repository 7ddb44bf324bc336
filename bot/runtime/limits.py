"""How many tables may be open."""

from dataclasses import dataclass

from bot.errors import Refusal
from data.store import Store


@dataclass(frozen=True)
class Limits:
    store: Store
    per_person: int
    per_server: int

    async def require_room_for(self, user_id: int) -> None:
        if len(await self.store.tables_of(user_id)) >= self.per_person:
            raise Refusal(
                f"You are at {self.per_person} open tables, which is the limit. "
                "Finish one, or leave one through `/games`."
            )

    async def require_room_in(self, guild_id: int | None) -> None:
        if guild_id is not None and await self.store.open_in_server(guild_id) >= self.per_server:
            raise Refusal(
                f"This server has {self.per_server} open tables, which is the limit. "
                "One must finish before another can open."
            )
