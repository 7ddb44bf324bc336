"""How many tables may be open, and how many invitations may ping a person."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.runtime.preferences import PreferenceCache
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.tables import Tables
from bot.tables.hours import DAY
from data.limits import InvitationStore
from data.store import Store

# Invitations in a day. Accepted ones do not count, so friends can play any number of games.
FROM_ONE_HOST, FROM_ALL = 2, 6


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
        if guild_id is not None and await self.store.count_open_in(guild_id) >= self.per_server:
            raise Refusal(
                "This server has as many open tables as it may: {most}. One must finish before "
                "another can open.",
                most=self.per_server,
            )


@dataclass
class Invitations:
    store: InvitationStore
    preferences: PreferenceCache
    pseudonyms: Pseudonyms
    now: Callable[[], float]
    _counting: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def may_ping(self, guest: int, host: int) -> bool:
        """True if this invitation may ping its guest, and it is then counted."""
        if not (await self.preferences.of(guest)).invitations:
            return False
        async with self._counting:
            await self.store.keep_only_recent(self.now(), DAY)
            hosts = await self.store.hosts_of(guest, self.pseudonyms.of(guest))
            from_host = hosts.count(host) + hosts.count(self.pseudonyms.of(host))
            allowed = len(hosts) < FROM_ALL and from_host < FROM_ONE_HOST
            if allowed:
                await self.store.add(guest, host, self.now())
        return allowed
