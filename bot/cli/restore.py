"""`kamon restore`. It works on copies, and changes the database only as its last step."""

import asyncio
import shutil
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.cli.database import WHERE_TO_RUN, exclusive_use
from bot.errors import CannotRun
from bot.runtime.copies import KEPT_DAYS
from bot.settings import Settings
from bot.tables.rewinding import Fate
from data.database import Database, Salvaging, migrations
from data.errors import StorageError
from data.files import match_owner
from data.maintenance import back_up, check_up, logs_of
from data.store import Store

_REPORTS = {
    Fate.UNCHANGED: "Games that had not moved on, and stay rated: {}",
    Fate.REWOUND: "Games that go back, warn that their deals may be known, and are not rated: {}",
    Fate.NOT_COMPARED: (
        "Games that the replaced database could not tell of, and that may have ended. "
        "They run again, warn that their deals may be known, and are not rated: {}"
    ),
    Fate.ENDED: "Tables that had ended since, and keep their results: {}",
    Fate.LOBBY: "Lobbies, which get new deals: {}",
}
_DELETIONS_UNKNOWN = (
    "The replaced database is missing or damaged, so data that people have deleted since the "
    "backup may be back."
)


def restore(settings: Settings, backup: Path) -> None:
    path = settings.database.resolve()
    if backup.resolve() == path:
        raise CannotRun(f"{path} is the database itself. Give the file that `kamon backup` made.")
    _require_sound(backup)
    try:
        with exclusive_use(path), TemporaryDirectory(dir=path.parent) as scratch:
            copy, replaced = Path(scratch, "backup"), Path(scratch, "replaced")
            back_up(backup, copy)
            with suppress(StorageError):
                back_up(path, replaced, stamped=False)
            fates, compared = asyncio.run(_rewind(copy, replaced))
            match_owner(copy, path)
            kept = _keep(path)
            copy.replace(path)
    except OSError as error:
        raise CannotRun(f"Nothing was restored: {error}.") from None
    print(f"Restored {backup.resolve()} to {path}")
    for fate, report in _REPORTS.items():
        if fates[fate]:
            print(report.format(fates[fate]))
    if not compared:
        print(_DELETIONS_UNKNOWN)
    if kept:
        print(f"The database that it replaces is kept for {KEPT_DAYS} days, as {kept}")
    else:
        print(f"There was no database there. {WHERE_TO_RUN}")
    print("Start the bot, and it will post each open table anew.")


def _require_sound(backup: Path) -> None:
    try:
        version, faults, *_ = check_up(backup)
    except StorageError as error:
        raise CannotRun(f"Nothing was restored, as {backup} cannot be read: {error}.") from None
    if version == 0:
        raise CannotRun(f"Nothing was restored, as {backup} is not a database of Kamon's.")
    if version > len(migrations()):
        raise CannotRun(f"Nothing was restored, as {backup} needs a newer release of Kamon.")
    if faults:
        raise CannotRun(f"Nothing was restored, as {backup} is damaged: {'; '.join(faults)}.")


async def _rewind(copy: Path, replaced: Path) -> tuple[Counter[Fate], bool]:
    """Rewind the copy with a bot that never connects. Also say if `replaced` could be read."""
    async with AsyncExitStack() as stack:
        later = None
        with suppress(StorageError):
            if await asyncio.to_thread(replaced.exists):
                database = await Database.open(replaced)
                stack.push_async_callback(database.close)
                later = Salvaging(database)
        bot = await stack.enter_async_context(create_bot(Settings(copy)))
        await bot.load()
        fates = await bot.services.restore(Store(later) if later else None)
        return fates, bool(later and later.whole)


def _keep(path: Path) -> Path | None:
    """Copy the database aside. Moving it would leave none in its place for a moment."""
    kept = path.with_name(f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while kept.exists():
        kept = kept.with_name(f"{kept.name}+")
    if existed := path.exists():
        shutil.copy2(path, kept)
        match_owner(kept, path)
    for log in logs_of(path):
        log.replace(kept.with_name(kept.name + log.name.removeprefix(path.name)))
    return kept if existed else None
