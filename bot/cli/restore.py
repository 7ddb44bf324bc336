"""`kamon restore`. It works on copies, and changes the database only as its last step."""

import asyncio
import shutil
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.database import sole_use
from bot.errors import CannotRun
from bot.runtime.restoring import rewind
from bot.settings import Settings
from bot.tables.rewinding import Fate
from data.database import Database, migrations
from data.errors import StorageError
from data.maintenance import back_up, check_up, logs_of
from data.store import Store

_REPORTS = {
    Fate.UNCHANGED: "Games that had not moved on, and stay rated: {}",
    Fate.REWOUND: "Games that go back, warn that their deals may be known, and are not rated: {}",
    Fate.CLOSED: "Tables that had ended since, and are closed with no result: {}",
    Fate.LOBBY: "Lobbies, which get new deals: {}",
}


def restore(settings: Settings, backup: Path) -> None:
    path = settings.database.resolve()
    if backup.resolve() == path:
        raise CannotRun(f"{path} is the database itself. Give the file that `kamon backup` made.")
    _require_sound(backup)
    try:
        with sole_use(path), TemporaryDirectory(dir=path.parent) as scratch:
            copy, replaced = Path(scratch, "backup"), Path(scratch, "replaced")
            back_up(backup, copy)
            with suppress(StorageError):
                back_up(path, replaced, stamped=False)
            fates, was_read = asyncio.run(_rewind(copy, replaced))
            kept = _keep(path)
            copy.replace(path)
    except OSError as error:
        raise CannotRun(f"Nothing was restored: {error}.") from None
    print(f"Restored {backup.resolve()} to {path}")
    for fate, report in _REPORTS.items():
        if fates[fate]:
            print(report.format(fates[fate]))
    if not was_read:
        print("There was no database to compare it with, so games that had ended may run again.")
    if kept:
        print(f"The database that it replaces is kept as {kept}. Delete that once all is well.")
    print("Start the bot, and it will post each open table anew.")


def _require_sound(backup: Path) -> None:
    try:
        version, faults, _ = check_up(backup)
    except StorageError as error:
        raise CannotRun(f"Nothing was restored, as {backup} cannot be read: {error}.") from None
    if version == 0:
        raise CannotRun(f"Nothing was restored, as {backup} is not a database of Kamon's.")
    if version > len(migrations()):
        raise CannotRun(f"Nothing was restored, as {backup} needs a newer release of Kamon.")
    if faults:
        raise CannotRun(f"Nothing was restored, as {backup} is damaged: {'; '.join(faults)}.")


async def _rewind(copy: Path, replaced: Path) -> tuple[Counter[Fate], bool]:
    async with AsyncExitStack() as stack:

        async def opened(path: Path) -> Store:
            database = await Database.open(path)
            stack.push_async_callback(database.close)
            return Store(database)

        later = None
        with suppress(StorageError):
            later = await opened(replaced) if await asyncio.to_thread(replaced.exists) else None
        return await rewind(await opened(copy), later), later is not None


def _keep(path: Path) -> Path | None:
    """A copy, so that there is a database in its place at every moment."""
    kept = path.with_name(f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while kept.exists():
        kept = kept.with_name(f"{kept.name}+")
    if existed := path.exists():
        shutil.copy2(path, kept)
    for log in logs_of(path):
        log.replace(kept.with_name(kept.name + log.name.removeprefix(path.name)))
    return kept if existed else None
