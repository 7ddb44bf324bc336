"""Deleting a person's data or a departed server's, and deleting it again after a restore."""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from math import inf

from bot.runtime.outbox import as_it_is
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.restoring import readable
from bot.runtime.tables import SetAside
from bot.runtime.uptime import HEARTBEAT
from bot.services import Services, now
from bot.tables import vacations
from bot.tables.hours import DAY
from cogs.privacy import anonymising
from data.backups import KEY
from data.deletions import Deletions, Record, add_to_record, merged, records_in
from data.errors import StorageError
from data.limits import Allowance
from data.privacy import PrivacyStore
from data.records import Preferences, Status
from data.store import Store

SERVER_GRACE_SECONDS = 30 * DAY
_LONG_AGO = 1.0


class Eraser:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.store = PrivacyStore(services.store.database)
        self._recording = asyncio.Lock()

    async def forget(self, user_id: int) -> None:
        """Delete a person's data. If this is interrupted, asking again finishes it."""
        await self._erase(user_id)
        await self._log(user_id)

    async def forget_server(self, guild_id: int) -> None:
        await self.store.delete_server(guild_id)
        self._services.clear_caches()
        await self._log(guild_id)

    async def _log(self, discord_id: int) -> None:
        """Note a deletion once it is complete, so that a backup that has the note has no data."""
        pseudonym = self._services.pseudonyms.of(discord_id)
        earlier = (await self.store.deletions()).get(pseudonym, 0)  # the date may have been wrong
        await self.store.log_deletions({pseudonym: max(now(), earlier + 1)})
        await self._record()

    async def _record(self) -> None:
        async with self._recording:
            deletions, key = await self.store.deletions(), self._services.pseudonyms.key
            await asyncio.to_thread(add_to_record, self._services.backups, key, deletions)

    async def _erase(self, user_id: int) -> None:
        services, pseudonym = self._services, self._services.pseudonyms.of(user_id)
        for hook in services.hooks.forget:  # first, so that no feature seats them anew
            await hook(user_id, pseudonym)
        for table_id in await self.store.tables_naming(user_id):
            await self._take_out_of(table_id, user_id, pseudonym)
        for hook in services.hooks.forget:  # and again, in case a game has ended meanwhile
            await hook(user_id, pseudonym)
        for key in await services.store.outbox.naming(user_id):
            await services.outbox.change(key, lambda d: d.without(lambda n: n.person == user_id))
        away = vacations.taken_by(await services.preferences.of(user_id), now())
        await services.store.allowances.keep(pseudonym, Allowance.VACATION, away, vacations.YEAR)
        await services.store.invitations.rename(user_id, pseudonym)
        await services.preferences.change(user_id, **asdict(Preferences()))
        await self.store.flush()

    async def _take_out_of(self, table_id: int, user_id: int, pseudonym: int) -> None:
        tables = self._services.tables
        try:
            running = (await tables.get(table_id)).is_open
            await tables.change(
                table_id,
                lambda t: anonymising.left_for_good(t, user_id, pseudonym),
                partial(anonymising.sent_again, now=now()) if running else as_it_is,
            )
            # An old game's message is left alone, since editing one that is gone would post it.
            await tables.update(table_id, lambda t: anonymising.anonymous(t, user_id, pseudonym))
        except SetAside:
            await self._services.store.delete(table_id)
        await self._services.open_hands.remove(table_id, user_id)

    async def delete_expired(self, at: float) -> float:
        """Delete departed servers and spent limits. Returns when the next server is due."""
        await self._services.store.invitations.keep_only_recent(at, DAY)
        await self._services.store.allowances.delete_expired(at)
        with suppress(StorageError):  # a folder that fails shows in the backups' health
            await self._record()
        while (departure := await self.store.next_departure()) and departure[1] <= at:
            await self.forget_server(departure[0])
        return departure[1] if departure else inf

    async def delete_again(self, replaced: Store | None) -> None:
        """Repeat in this backup the deletions that were made since, wherever they are noted."""
        own, done = self._services.pseudonyms, await self.store.deletions()
        key = await replaced.fact(KEY) if replaced else None
        records = await asyncio.to_thread(records_in, self._services.backups)
        deleted = Deletions()
        if replaced and key:
            records.append(Record(key, await PrivacyStore(replaced.database).deletions()))
            if not done:  # the backup may be older than the log, and so may those deletions
                deleted = dict.fromkeys(await self._anonymised_in(replaced), _LONG_AGO)
        servers = await self.store.servers()
        stored = await self.store.people() | servers
        stored.update(*[await hook() for hook in self._services.hooks.people])
        # What another database deleted before this one was backed up is none of its business.
        own_record = any(record.key == own.key for record in records)
        backed_up_at = float(await self._services.store.fact(HEARTBEAT) or 0) if own_record else 0
        for record in records:
            theirs, since = Pseudonyms(record.key), 0 if record.key == own.key else backed_up_at
            times = {each: record.deletions.get(theirs.of(each), 0) for each in stored}
            deleted = merged(deleted, {each: at for each, at in times.items() if at >= since})
        for each, at in sorted(deleted.items()):
            if at > done.get(own.of(each), 0):
                await (self.store.delete_server(each) if each in servers else self._erase(each))
                await self.store.log_deletions({own.of(each): at})
        for record in records:
            if record.key == own.key:
                await self.store.log_deletions(record.deletions)
        if replaced and key == own.key:
            await self.store.adopt_allowances_of(PrivacyStore(replaced.database))
        await self._record()

    async def _anonymised_in(self, replaced: Store) -> set[int]:
        people = set[int]()
        for table_id in await PrivacyStore(replaced.database).anonymised_tables():
            then, since = [await readable(s, table_id) for s in (self._services.store, replaced)]
            if then and since and then.status is not Status.LOBBY:
                people |= anonymising.anonymised_between(then, since)
        return people
