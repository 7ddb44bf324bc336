"""Making a backup fit to run, which its players may have played beyond."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.runtime import tables
from bot.tables import rewinding
from bot.tables.rewinding import Fate
from bot.tables.table import Table
from data.backups import KEY, LAST_FINAL, BackupFolder, identity_of
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP, FINAL
from data.records import TableRecord
from data.store import Store

_HISTORY = "history"  # a fact, which changes whenever a restore leaves a gap that nothing covers


class Witness(NamedTuple):
    """A replaced database that has gone on from the backup, and knows what has happened since."""

    store: Store
    sound: bool


async def is_final(backup: Store, folder: BackupFolder) -> bool:
    """True if the backup is its database's last state, and nothing here has gone on from it."""
    serial, identity = await backup.fact(FINAL), identity_of(await backup.fact(KEY) or "")
    return serial is not None and all(b.serial <= int(serial) for b in folder.listed(identity))


async def has_gone_on_from(replaced: Store, backup: Store) -> bool:
    """False for another database, another backup, or one that a blind restore has sent back."""
    if await replaced.fact(BACKUP_STAMP) or await replaced.fact(_HISTORY) != await backup.fact(
        _HISTORY
    ):
        return False
    if await replaced.fact(KEY) == await backup.fact(KEY):
        return True
    # A backup of an early release has had no key until now.
    return not set(await replaced.all_tables()).isdisjoint(await backup.all_tables())


async def rewind(backup: Store, later: Store | None) -> tuple[Counter[Fate], list[TableRecord]]:
    """Send the backup's open tables back. Also return the later tables that are to replace any."""
    fates, kept = Counter[Fate](), []
    async with backup.transaction() as store:
        # An older release, which ignores the stamp, may have opened more tables in it since.
        highest = int(await store.fact(BACKUP_STAMP) or 0)
        for table_id in await store.open_tables():
            if table_id <= highest and (table := await readable(store, table_id)):
                since = await readable(later, table_id)
                fates[fate := rewinding.fate_of(table, since)] += 1
                await store.save(rewinding.rewound(table, since, tables.new_seed()), table)
                if since and fate in (Fate.UNCHANGED, Fate.ENDED):
                    kept.append(
                        since if fate is Fate.ENDED else rewinding.posted_anew(since, since)
                    )
    # An event has counted its games, so it keeps even those that began after the backup.
    for table_id in await later.ended_in_events(highest) if later else ():
        kept += filter(None, [await readable(later, table_id)])
    return fates, kept


async def take_over(
    backup: Store, kept: Sequence[TableRecord], on_result: Sequence[tables.ResultHook]
) -> None:
    """Store these tables of the replaced database, and count their results in their order."""
    async with backup.transaction() as store:
        for record in sorted(kept, key=lambda table: (table.ended_at or 0, table.id)):
            table = Table(**vars(record))
            if twin := await store.same_game_of_event(table):  # an earlier restore opened it again
                if twin not in await store.open_tables():
                    continue
                await store.delete(twin)
            await store.delete(table.id)
            for hook in () if table.is_open else on_result:
                table = await hook(store, table)
            await store.save(table, None)


async def finish(backup: Store, *, with_gap: bool) -> None:
    """Make the backup into an ordinary database."""
    async with backup.transaction() as store:
        if with_gap:
            await store.set_fact(_HISTORY, secrets.token_hex(8))
        await store.delete_fact(BACKUP_STAMP)
        if serial := await store.fact(FINAL):
            await store.set_fact(LAST_FINAL, serial)
            await store.delete_fact(FINAL)


async def readable(store: Store | None, table_id: int) -> TableRecord | None:
    with suppress(StorageError, ValueError, LookupError, TypeError):
        if store and (record := await store.load(table_id)):
            Table.replayed(record)
            return record
    return None
