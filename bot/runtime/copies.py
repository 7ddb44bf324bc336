"""Deleting the copies that Kamon has made of its database, which still hold deleted data."""

import logging
from math import inf
from pathlib import Path

from bot.tables.hours import DAY
from data.copies import CopyStore, copies_of

log = logging.getLogger(__name__)

KEPT_DAYS = 30


async def expire_copies(store: CopyStore, database: Path, now: float) -> float:
    """Delete those that the bot first saw 30 days ago. Returns when the next one is due."""
    known, kept = await store.expiries(), {}
    for file in copies_of(database):
        if (at := known.get(file.name, now + KEPT_DAYS * DAY)) > now or not _deleted(file):
            kept[file.name] = at
    if kept != known:
        await store.save(kept)
    return min((at for at in kept.values() if at > now), default=inf)


def _deleted(file: Path) -> bool:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("%s has expired, but cannot be deleted: %s", file, error.strerror)
        return False
    log.info("Deleted %s, which had expired", file)
    return True
