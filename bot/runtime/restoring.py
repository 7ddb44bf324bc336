"""Making a backup fit to run, which its players may have played beyond."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.runtime import tables
from bot.runtime.uptime import HEARTBEAT
from bot.tables import rewinding
from bot.tables.rewinding import Fate
from bot.tables.table import Table
from data.backups import KEY, LAST_FINAL, RESTORED_AT, BackupFolder, identity_of
from data.delivery import Delivery, Key
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP, FINAL
from data.outbox import saving
from data.records import TableRecord
from data.store import Store

_HISTORY = "history"  # a fact, which changes whenever a restore leaves a gap that nothing covers


class Witness(NamedTuple):
    """A replaced database that has gone on from the backup, and knows what has happened since."""

    store: Store
    sound: bool

    async def delivery(self, key: Key) -> Delivery | None:
        with suppress(ValueError):
            return later if (later := await self.store.outbox.load(key)) != Delivery() else None
        return None


def posted_anew(own: Delivery, later: Delivery | None) -> Delivery:
    """Have the last messages that are known of replaced. What the backup owed is still owed."""
    latest = later or own
    return replace(latest, notices=tuple(own.unsent)).buried() if latest.revision else own


async def is_final(backup: Store, folder: BackupFolder) -> bool:
    """True if the backup is its database's last state, and nothing here has gone on from it."""
    serial, identity = await backup.fact(FINAL), identity_of(await backup.fact(KEY) or "")
    return serial is not None and all(b.serial <= int(serial) for b in folder.listed(identity))


async def has_gone_on_from(replaced: Store, backup: Store) -> bool:
    """False for another database, an earlier copy, or one that a blind restore has sent back."""
    ours, theirs = [float(await each.fact(HEARTBEAT) or 0) for each in (backup, replaced)]
    same_history = await replaced.fact(_HISTORY) == await backup.fact(_HISTORY)
    if await replaced.fact(BACKUP_STAMP) or theirs < ours or not same_history:
        return False
    if await replaced.fact(KEY) == await backup.fact(KEY):
        return True
    # A backup of an early release has had no key until now.
    return not set(await replaced.all_tables()).isdisjoint(await backup.all_tables())


async def rewind(backup: Store, witness: Witness | None) -> tuple[Counter[Fate], list[int]]:
    """Send the backup's open tables back. Also return which to take from the witness."""
    fates, later, kept = Counter[Fate](), witness and witness.store, []
    async with backup.transaction() as store:
        # An older release, which ignores the stamp, may have opened more tables in it since.
        highest = int(await store.fact(BACKUP_STAMP) or 0)
        for table_id in await store.open_tables():
            if table_id <= highest and (table := await readable(store, table_id)):
                since, key = await readable(later, table_id), tables.key_of(table_id)
                fates[fate := rewinding.fate_of(table, since)] += 1
                kept += [table_id] if fate in (Fate.UNCHANGED, Fate.ENDED) else []
                sent = posted_anew(
                    await store.outbox.load(key), witness and await witness.delivery(key)
                )
                rewound = rewinding.rewound(table, since, tables.new_seed())
                await store.save(rewound, table, saving(key, sent))
    # An event has counted its games, so it keeps even those that began after the backup.
    return fates, kept + (await later.ended_in_events(highest) if later else [])


async def take_over(
    backup: Store, witness: Witness, kept: Sequence[int], on_result: Sequence[tables.ResultHook]
) -> None:
    """Store these tables of the replaced database, and count their results in their order."""
    found = filter(None, [await readable(witness.store, table_id) for table_id in kept])
    async with backup.transaction() as store:
        for record in sorted(found, key=lambda table: (table.ended_at or 0, table.id)):
            table, key = Table(**vars(record)), tables.key_of(record.id)
            if twin := await store.same_game_of_event(table):  # an earlier restore opened it again
                if twin not in await store.open_tables():
                    continue
                await store.delete(twin)
            await store.delete(table.id)
            sent = await witness.delivery(key) or Delivery()
            if table.is_open:
                await store.save(
                    rewinding.resumed(table, table), None, saving(key, posted_anew(sent, None))
                )
                continue
            for hook in on_result:
                table = await hook(store, table)
            await store.save(table, None, saving(key, sent))


async def finish(backup: Store, now: float, *, with_gap: bool) -> None:
    """Make the backup into an ordinary database."""
    async with backup.transaction() as store:
        if with_gap:
            await store.set_fact(_HISTORY, secrets.token_hex(8))
        await store.delete_fact(BACKUP_STAMP)
        await store.set_fact(RESTORED_AT, repr(now))
        if serial := await store.fact(FINAL):
            await store.set_fact(LAST_FINAL, serial)
            await store.delete_fact(FINAL)


async def readable(store: Store | None, table_id: int) -> TableRecord | None:
    with suppress(StorageError, ValueError, LookupError, TypeError):
        if store and (record := await store.load(table_id)):
            Table.replayed(record)
            return record
    return None
