"""Deleting a person's data or a departed server's, and deleting it again after a restore."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from math import inf

from bot.runtime.pseudonyms import KEY, Pseudonyms
from bot.runtime.restoring import readable
from bot.runtime.tables import SetAside
from bot.services import Services, now
from bot.tables import vacations
from bot.tables.hours import DAY
from cogs.privacy import anonymising
from data.allowances import Allowance
from data.privacy import PrivacyStore
from data.records import Preferences, Status
from data.store import Store

SERVER_GRACE_SECONDS = 30 * DAY


class Eraser:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.store = PrivacyStore(services.store.database)

    async def forget(self, user_id: int) -> None:
        """Delete a person's data. If this is interrupted, asking again finishes it."""
        services, pseudonym = self._services, self._services.pseudonyms.of(user_id)
        await self.store.log_deletion(pseudonym, now())
        for hook in services.hooks.forget:  # first, so that no feature seats them anew
            await hook(user_id, pseudonym)
        for table_id in await self.store.tables_naming(user_id):
            await self._take_out_of(table_id, user_id, pseudonym)
        for hook in services.hooks.forget:  # and again, in case a game has ended meanwhile
            await hook(user_id, pseudonym)
        away = vacations.taken_by(await services.preferences.of(user_id), now())
        await services.store.allowances.keep(pseudonym, Allowance.VACATION, away, vacations.YEAR)
        await services.store.invitations.rename(user_id, pseudonym)
        await services.preferences.change(user_id, **asdict(Preferences()))
        await self.store.flush()

    async def _take_out_of(self, table_id: int, user_id: int, pseudonym: int) -> None:
        tables = self._services.tables
        try:
            await tables.change(
                table_id, lambda t: anonymising.left_for_good(t, user_id, pseudonym)
            )
            # An old game's message is left alone, since editing one that is gone would post it.
            await tables.update(table_id, lambda t: anonymising.anonymous(t, user_id, pseudonym))
        except SetAside:
            await self._services.store.delete(table_id)
        await self._services.open_hands.remove(table_id, user_id)

    async def forget_server(self, guild_id: int) -> None:
        await self.store.log_deletion(self._services.pseudonyms.of(guild_id), now())
        await self.store.delete_server(guild_id)
        self._services.tables.clear_cache()

    async def delete_expired(self, at: float) -> float:
        """Delete departed servers and spent limits. Returns when the next server is due."""
        await self._services.store.invitations.delete_older_than(at - DAY)
        await self._services.store.allowances.delete_expired(at)
        while (departure := await self.store.next_departure()) and departure[1] <= at:
            await self.forget_server(departure[0])
        return departure[1] if departure else inf

    @asynccontextmanager
    async def deleting_again(self, replaced: Store | None) -> AsyncIterator[None]:
        """Repeat in this backup the deletions that were made in the database that it replaces."""
        if replaced is None or not (key := await replaced.fact(KEY)):
            yield
            return
        deleted = await self._deleted_since(replaced, Pseudonyms(key))
        yield
        if not await self.store.deletions():  # so nothing here depends on the backup's own key
            await self._services.store.set_fact(KEY, key)
            self._services.pseudonyms.key = key
        servers = await self.store.servers()
        for each in sorted(deleted):
            await (self.forget_server(each) if each in servers else self.forget(each))
        await self.store.adopt_records_of(PrivacyStore(replaced.database))

    async def _deleted_since(self, replaced: Store, pseudonyms: Pseudonyms) -> set[int]:
        later, known = PrivacyStore(replaced.database), await self.store.deletions()
        new = {who for who, at in (await later.deletions()).items() if known.get(who) != at}
        stored = await self.store.people() | await self.store.servers()
        deleted = {each for each in stored if pseudonyms.of(each) in new}
        if pseudonyms != self._services.pseudonyms:  # the backup is older than the log of deletions
            for table_id in await later.anonymised_tables():
                then, since = [
                    await readable(s, table_id) for s in (self._services.store, replaced)
                ]
                if then and since and then.status is not Status.LOBBY:
                    deleted |= anonymising.anonymised_between(then, since)
        return deleted
