"""Who is pinged by an invitation."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.runtime.preferences import PreferenceCache
from bot.runtime.pseudonyms import Pseudonyms
from bot.tables.hours import DAY
from data.invitations import InvitationStore

# In a day. Those that a guest has accepted do not count, so friends can play any number of games.
FROM_ONE_HOST, FROM_ALL = 2, 6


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
