"""What the commands that use the database share."""

import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import CannotRun
from bot.settings import Settings
from data.backups import BackupFolder
from data.database import Database, migrations
from data.errors import Damaged, Missing, NewerDatabase, StorageError, as_storage_errors
from data.files import create, match_owner
from data.maintenance import check_up, downgrade, logs_of, set_foreign_log_aside

log = logging.getLogger(__name__)

WHERE_TO_RUN = (
    "If the bot uses another, run this as the bot's user and in the folder of its .env, "
    "or set KAMON_DATABASE."
)


def discard_stale_log(path: Path) -> None:
    """Move aside the log of a database that a backup was copied over. Call it before opening."""
    if stale := set_foreign_log_aside(path):
        log.warning("The database was replaced by a backup. Its old log is now %s", stale)


@contextmanager
def exclusive_use(folder: BackupFolder) -> Iterator[None]:
    """Lock the database against other processes, and explain any StorageError in the block."""
    path = folder.database
    try:
        with _locked(path):
            discard_stale_log(path)
            yield
    except NewerDatabase as error:
        raise CannotRun(
            f"The database {path} is from a newer release: {error}. Upgrade Kamon."
        ) from None
    except StorageError as error:
        raise CannotRun(f"Cannot use the database {path}: {error}. {cure(error, folder)}") from None


def cure(error: StorageError, folder: BackupFolder) -> str:
    if isinstance(error, Missing):
        return f"{folder.advice()}.\nTo start afresh with no games instead, run `kamon init`."
    if isinstance(error, Damaged):
        other = "" if folder.listed() else " Set KAMON_DATABASE if you meant another file."
        return f"{folder.advice()}.{other}"
    return "Set KAMON_DATABASE to a file in a folder that this user can write to."


def set_aside(path: Path) -> Path | None:
    """Copy the database aside with its log. Moving it would leave none in place for a moment."""
    kept = path.with_name(f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while kept.exists():
        kept = kept.with_name(f"{kept.name}+")
    if existed := path.exists():
        create(kept, path)
        shutil.copyfile(path, kept)
    for each in logs_of(path):
        each.replace(kept.with_name(kept.name + each.name.removeprefix(path.name)))
    return kept if existed else None


async def create_empty(settings: Settings) -> None:
    """`kamon init`."""
    with exclusive_use(folder := settings.backup_folder):
        if folder.database.exists() and folder.database.stat().st_size:
            raise CannotRun(f"{folder.database} exists already. To start afresh, move it away.")
        await (await Database.open(folder.database)).close()
    print(f"Made an empty database at {folder.database}. Backups of any earlier one are kept.")


def _locked(path: Path) -> AbstractContextManager[object]:
    with as_storage_errors():
        create(file := Path(f"{path}.lock"), path)
        match_owner(file, path)  # an earlier release may have left it to root
        with suppress(Timeout):
            return FileLock(file).acquire(timeout=0)
    raise CannotRun(
        f"Another `kamon run` is using {path}. Stop that one first, "
        "or set KAMON_DATABASE to another file."
    )


def go_back(settings: Settings) -> None:
    """`kamon downgrade`."""
    with exclusive_use(folder := settings.backup_folder):
        if (version := check_up(folder.database).version) > len(migrations()):
            raise NewerDatabase(f"its format is {version}")
        if version == len(migrations()):
            downgrade(folder.database)
    print(f"Release 0.3.0 can now use {folder.database}. Install it before the bot next starts.")
