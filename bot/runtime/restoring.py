"""Making a backup fit to run, which its players may have played beyond."""

import logging
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.runtime import tables
from bot.runtime.preferences import PreferenceCache
from bot.runtime.privacy import Privacy
from bot.runtime.pseudonyms import KEY, Pseudonyms
from bot.runtime.ratings import update_ratings
from bot.runtime.tournaments import Tournaments
from bot.runtime.upgrading import score_old_games
from bot.runtime.uptime import HEARTBEAT, Uptime
from bot.tables import rewinding
from bot.tables.rewinding import Fate
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP
from data.records import Status, TableRecord
from data.store import Store
from data.tournament_records import Tournament

log = logging.getLogger(__name__)


async def rewind_if_backup(store: Store) -> None:
    """For one that has been copied into place by hand."""
    if await store.fact(BACKUP_STAMP) is not None:
        fates = await restore(store, None)
        log.warning(
            "This database is a backup. Its %d running games are posted anew, and are not rated",
            fates[Fate.NOT_COMPARED],
        )


async def restore(backup: Store, replaced: Store | None) -> Counter[Fate]:
    """Bring a backup into line with the database that it is to replace, if that can be read."""
    if replaced and await replaced.fact(BACKUP_STAMP) is not None:
        replaced = None  # it is a backup too, and knows no more of what has happened
    for store in filter(None, (backup, replaced)):
        await score_old_games(store)
    if replaced is None:
        return await _rewind(backup, None)
    deleted = await _deleted_since(backup, replaced)
    fates = await _rewind(backup, replaced)
    await _delete_again(backup, replaced, deleted)
    await backup.copies.save(await replaced.copies.expiries())
    return fates


async def _rewind(backup: Store, replaced: Store | None) -> Counter[Fate]:
    """Rewind all of the backup's open tables or none. Its stamp goes with them."""
    fates, ended = Counter[Fate](), dict[int, TableRecord]()
    async with backup.transaction() as store:
        # An older release, which ignores the stamp, may have opened more tables in it since.
        highest = int(await store.fact(BACKUP_STAMP) or 0)
        for table_id in await store.open_tables():
            if table_id <= highest and (table := await _readable(store, table_id)):
                later = await _readable(replaced, table_id)
                fates[fate := rewinding.fate_of(table, later)] += 1
                if later and fate is Fate.ENDED:
                    ended[table_id] = later
                else:
                    await store.save(rewinding.restored(table, later, tables.new_seed()), table)
        for tournament in await store.tournaments.unsettled():
            await store.tournaments.save(await _rewound(tournament, replaced))
            games = await replaced.tournaments.tables_of(tournament.id) if replaced else {}
            for table_id, running in games.values():
                if (
                    table_id > highest
                    and not running
                    and (later := await _readable(replaced, table_id))
                ):
                    ended[table_id] = later
        for table in sorted(ended.values(), key=lambda table: (table.ended_at or 0, table.id)):
            await store.delete(table.id)
            await store.save(await update_ratings(store, table), None)
        await store.delete_fact(BACKUP_STAMP)
    return fates


async def _deleted_since(backup: Store, replaced: Store) -> set[int]:
    """The backup's people and servers whose data has been deleted since it was made."""
    pseudonyms = await Pseudonyms.load(replaced)
    before, now = await backup.erasure.deletions(), await replaced.erasure.deletions()
    new = {pseudonym for pseudonym, at in now.items() if before.get(pseudonym) != at}
    stored = await backup.erasure.people() | await backup.erasure.servers()
    deleted = {each for each in stored if pseudonyms.of(each) in new}
    # Earlier releases logged no deletions, but nothing else takes a player's id out of a game.
    for table_id in await replaced.erasure.anonymised_tables():
        table, later = await _readable(backup, table_id), await _readable(replaced, table_id)
        if table and later and table.status is not Status.LOBBY:
            deleted |= {*table.players} - {*later.players}
    return deleted


async def _delete_again(backup: Store, replaced: Store, deleted: set[int]) -> None:
    if not await backup.erasure.deletions():  # so nothing in it depends on its own key
        await backup.set_fact(KEY, (await Pseudonyms.load(replaced)).key)
    # The clock stands at the backup's own time, so that nothing else falls due.
    then = float(await backup.fact(HEARTBEAT) or 0)

    def now() -> float:
        return then

    preferences = PreferenceCache(backup.preferences)
    service = tables.Tables(backup, now, preferences, Uptime(backup, now, now))
    service.on_result(update_ratings)
    tournaments = Tournaments(backup, service, now)
    privacy = Privacy(backup, now, service, tournaments, preferences, await Pseudonyms.load(backup))
    servers = await backup.erasure.servers()
    for each in sorted(deleted):
        await (privacy.forget_server(each) if each in servers else privacy.forget(each))
    await backup.erasure.adopt_records_of(replaced.erasure)


async def _rewound(tournament: Tournament, replaced: Store | None) -> Tournament:
    """It keeps what the replaced database has counted. Tables that are gone are opened again."""
    later = tournament
    with suppress(StorageError, ValueError):
        later = (replaced and await replaced.tournaments.load(tournament.id)) or tournament
    return replace(later, opened=tournament.opened, buried=later.is_open, settled=False)


async def _readable(store: Store | None, table_id: int) -> TableRecord | None:
    with suppress(StorageError, ValueError, LookupError, TypeError):
        return await store.load(table_id) if store else None
    return None
