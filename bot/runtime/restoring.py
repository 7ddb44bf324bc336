"""Making a backup fit to run, which its players may have played beyond."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.runtime import tables
from bot.tables import rewinding
from bot.tables.rewinding import Fate
from bot.tables.table import Table
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP
from data.records import TableRecord
from data.store import Store


async def rewind(
    backup: Store, replaced: Store | None, on_result: Sequence[tables.ResultHook]
) -> Counter[Fate]:
    """Bring the backup's open tables into line with the replaced database, all of them or none."""
    fates = Counter[Fate]()
    async with backup.transaction() as store:
        # An older release, which ignores the stamp, may have opened more tables in it since.
        highest = int(await store.fact(BACKUP_STAMP) or 0)
        # An event has counted its games, so it keeps even those that began after the backup.
        ended = await replaced.ended_in_events(highest) if replaced else []
        for table_id in await store.open_tables():
            if table_id <= highest and (table := await readable(store, table_id)):
                later = await readable(replaced, table_id)
                fates[fate := rewinding.fate_of(table, later)] += 1
                if fate is Fate.ENDED:
                    ended.append(table_id)
                else:
                    await store.save(rewinding.restored(table, later, tables.new_seed()), table)
        found = filter(None, [await readable(replaced, table_id) for table_id in ended])
        for record in sorted(found, key=lambda table: (table.ended_at or 0, table.id)):
            kept = Table(**vars(record))
            if twin := await store.same_game_of_event(kept):  # an earlier restore opened it again
                if twin not in await store.open_tables():
                    continue
                await store.delete(twin)
            await store.delete(kept.id)
            for hook in on_result:
                kept = await hook(store, kept)
            await store.save(kept, None)
        await store.delete_fact(BACKUP_STAMP)
    return fates


async def readable(store: Store | None, table_id: int) -> TableRecord | None:
    with suppress(StorageError, ValueError, LookupError, TypeError):
        return await store.load(table_id) if store else None
    return None
