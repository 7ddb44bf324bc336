"""`kamon restore`. It works on copies, and changes the database only as its last step."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import create_bot
from bot.cli.console import agrees
from bot.cli.database import WHERE_TO_RUN, exclusive_use, set_aside
from bot.errors import CannotRun
from bot.services import now
from bot.settings import Settings
from bot.tables.rewinding import Fate
from data.backups import KEPT_DAYS, BackupFolder
from data.database import Database, Salvaging, migrations
from data.errors import StorageError, as_storage_errors
from data.files import match_owner
from data.maintenance import Checkup, back_up, check_up, copying, opened
from data.store import Store

_REPORTS = {
    Fate.UNCHANGED: "Tables that had not moved on, and go on as they were: {}",
    Fate.REWOUND: "Games that go back, warn that their deals may be known, and are not rated: {}",
    Fate.NOT_COMPARED: (
        "Games that may have gone on since the backup, for all that Kamon can tell. "
        "They run again, warn that their deals may be known, and are not rated: {}"
    ),
    Fate.ENDED: "Tables that had ended since, and keep their results: {}",
    Fate.LOBBY: "Lobbies that get new deals: {}",
}
_USED = (
    "This is the last state of its database, so its games can go on and stay rated.\n"
    "Has a bot already run from this file, on any machine?"
)


def restore(settings: Settings, backup: Path | None = None) -> None:
    folder = settings.backup_folder
    path = folder.database
    with exclusive_use(folder):
        backup = backup or _offered(folder)
        if backup.resolve() == path:
            raise CannotRun(f"{path} is the database itself. Give a backup of it, or no file.")
        final = _require_usable(backup).final and not agrees(_USED)
        try:
            with (
                as_storage_errors(),
                TemporaryDirectory(prefix=f"{path.name}.restoring-", dir=path.parent) as scratch,
            ):
                copy, replaced = Path(scratch, path.name), Path(scratch, "replaced")
                sound = _salvage(path, replaced)
                on_the_copy = replace(settings, database=copy, backups=folder.path)
                for witness in (replaced, None) if replaced.exists() else (None,):
                    back_up(backup, copy, final=final)
                    match_owner(copy, path)
                    # A damaged database may give any nonsense, and is then done without.
                    with suppress(Exception) if witness and not sound else nullcontext():
                        fates = asyncio.run(_rewind(on_the_copy, witness, sound=sound))
                        break
                kept = set_aside(path)
                copy.replace(path)
        except StorageError as error:
            raise CannotRun(f"Nothing was restored: {error}.") from None
        # From now on this is the newest backup, and a final one counts as used.
        with suppress(StorageError), opened(path) as restored:
            folder.make(restored, now())
    print(f"Restored {backup.resolve()} to {path}")
    for fate, report in _REPORTS.items():
        if fates[fate]:
            print(report.format(fates[fate]))
    if kept:
        print(f"The database that it replaces is kept for {KEPT_DAYS} days, as {kept}")
    print("Now start the bot.")


def _offered(folder: BackupFolder) -> Path:
    if not (candidates := folder.candidates()):
        raise CannotRun(f"{folder.advice()}. {WHERE_TO_RUN}")
    for number, (backup, tables) in enumerate(candidates.items()):
        which = "There is also one of another database," if number else "The newest good backup is"
        made = datetime.fromtimestamp(backup.made_at, UTC)
        print(f"{which} from {made:%Y-%m-%d %H:%M} UTC (tables: {tables}):\n  {backup.path}")
    if not agrees(f"Restore {'the first' if len(candidates) > 1 else 'it'}?"):
        raise CannotRun("Nothing was restored. To name a backup, run `kamon restore FILE`.")
    return next(iter(candidates)).path


def _require_usable(backup: Path) -> Checkup:
    try:
        checkup = check_up(backup)
    except StorageError as error:
        raise CannotRun(f"Nothing was restored, as {backup} cannot be read: {error}.") from None
    if checkup.version == 0:
        raise CannotRun(f"Nothing was restored, as {backup} is not a database of Kamon's.")
    if checkup.version > len(migrations()):
        raise CannotRun(f"Nothing was restored, as {backup} needs a newer release of Kamon.")
    return checkup


async def _rewind(settings: Settings, replaced: Path | None, *, sound: bool) -> Counter[Fate]:
    """Rewind the backup's copy with a bot that never connects."""
    async with AsyncExitStack() as stack:
        later = None
        with suppress(StorageError):
            if replaced:
                stack.push_async_callback((database := await Database.open(replaced)).close)
                later = Store(Salvaging(database))
        bot = await stack.enter_async_context(create_bot(settings))
        await bot.load()
        return await bot.services.restore(later, sound=sound)


def _salvage(database: Path, target: Path) -> bool:
    """Copy a database that may be damaged or missing, and say whether it is sound."""
    with suppress(StorageError):
        with opened(database) as source, copying(source, target, database):
            pass
        return bool(check_up(target))
    return False
