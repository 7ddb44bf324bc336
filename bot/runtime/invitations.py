"""Who is pinged by an invitation."""

import asyncio
from collections.abc import Callable

from bot.runtime.preferences import PreferenceCache
from bot.runtime.pseudonyms import Pseudonyms
from bot.tables.hours import DAY
from data.invitations import InvitationStore

# In a day. Those that a guest has accepted do not count, so friends can play any number of games.
FROM_ONE_HOST, FROM_ALL = 2, 6


class Invitations:
    def __init__(
        self,
        store: InvitationStore,
        preferences: PreferenceCache,
        pseudonyms: Pseudonyms,
        now: Callable[[], float],
    ) -> None:
        self._store = store
        self._preferences = preferences
        self._pseudonyms = pseudonyms
        self._now = now
        self._counting = asyncio.Lock()
        self.accepted = store.accepted

    async def may_ping(self, guest: int, host: int) -> bool:
        """If so, this one is counted."""
        if not (await self._preferences.of(guest)).invitations:
            return False
        async with self._counting:
            await self._store.delete_older_than(self._now() - DAY)
            hosts = await self._store.hosts_of(guest, self._pseudonyms.of(guest))
            from_host = hosts.count(host) + hosts.count(self._pseudonyms.of(host))
            allowed = len(hosts) < FROM_ALL and from_host < FROM_ONE_HOST
            if allowed:
                await self._store.add(guest, host, self._now())
        return allowed
