"""Deleting the copies that Kamon has made of its database, which still hold deleted data."""

import logging
import shutil
from math import inf
from pathlib import Path

from bot.tables.hours import DAY
from data.backups import KEPT_DAYS
from data.copies import CopyStore, copies_of

log = logging.getLogger(__name__)


async def expire_copies(store: CopyStore, database: Path, now: float) -> float:
    """Delete the copies that are 30 days old, and return when the next one is due."""
    known, kept = await store.expiries(), {}
    for file in copies_of(database):
        at = min(known.get(file.name, inf), min(file.lstat().st_mtime, now) + KEPT_DAYS * DAY)
        if at > now or not _deleted(file):
            kept[file.name] = at
    if kept != known:
        await store.save(kept)
    return min((at for at in kept.values() if at > now), default=inf)


def _deleted(file: Path) -> bool:
    try:
        shutil.rmtree(file) if file.is_dir() else file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("%s has expired, but cannot be deleted: %s", file, error.strerror)
        return False
    log.info("Deleted %s, which had expired", file)
    return True
