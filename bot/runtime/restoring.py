"""Making a backup fit to run, which its players may have played beyond."""

import logging
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.runtime import tables
from bot.tables import rewinding
from bot.tables.rewinding import Fate
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP
from data.records import TableRecord
from data.store import Store
from data.tournament_records import Tournament

log = logging.getLogger(__name__)


async def rewind_if_backup(store: Store) -> None:
    """For one that has been copied into place by hand."""
    if await store.fact(BACKUP_STAMP) is not None:
        fates = await rewind(store, None)
        log.warning(
            "This database is a backup. Its %d running games are posted anew, and are not rated",
            fates[Fate.NOT_COMPARED],
        )


async def rewind(backup: Store, replaced: Store | None) -> Counter[Fate]:
    """All of its open tables or none. Its stamp goes with them."""
    fates = Counter[Fate]()
    if replaced and await replaced.fact(BACKUP_STAMP) is not None:
        replaced = None  # it is a backup too, and knows no more of what has been played
    async with backup.transaction() as store:
        # An older release, which ignores the stamp, may have opened more tables in it since.
        highest = int(await store.fact(BACKUP_STAMP) or 0)
        for table_id in await store.open_tables():
            if table_id <= highest and (table := await _readable(store, table_id)):
                later = await _readable(replaced, table_id) if replaced else None
                fates[rewinding.fate_of(table, later)] += 1
                await store.save(rewinding.restored(table, later, tables.new_seed()), table)
        for tournament in await store.tournaments.unsettled():
            await store.tournaments.save(await _rewound(tournament, replaced))
        await store.delete_fact(BACKUP_STAMP)
    return fates


async def _rewound(tournament: Tournament, replaced: Store | None) -> Tournament:
    """It keeps what the replaced database has counted. Tables that are gone are opened again."""
    later = tournament
    with suppress(StorageError, ValueError):
        later = (replaced and await replaced.tournaments.load(tournament.id)) or tournament
    return replace(later, opened=tournament.opened, buried=later.is_open, settled=False)


async def _readable(store: Store, table_id: int) -> TableRecord | None:
    with suppress(StorageError, ValueError, LookupError, TypeError):
        return await store.load(table_id)
    return None
