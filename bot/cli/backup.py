"""`kamon backup`."""

import time
from pathlib import Path

from bot.cli.database import WHERE_TO_RUN, discard_stale_log, exclusive_use, set_aside
from bot.errors import CannotRun
from bot.settings import Settings
from data.backups import BackupFolder
from data.errors import Damaged, StorageError
from data.maintenance import back_up, opened


def backup(settings: Settings, target: Path, *, move: bool = False) -> None:
    folder = settings.backup_folder
    path = folder.database
    if target.exists():
        raise CannotRun(f"{target} exists already. Choose a new name, so that nothing is lost.")
    if not path.is_file():
        raise CannotRun(f"There is no database at {path}. {WHERE_TO_RUN}")
    discard_stale_log(path)
    try:
        (_move if move else _copy)(folder, target)
    except Damaged as damage:
        raise CannotRun(
            f"No backup was made, as {path} is damaged ({damage}). {folder.advice()}."
        ) from None
    except StorageError as error:
        raise CannotRun(f"No backup was made: {error}.") from None


def _copy(folder: BackupFolder, target: Path) -> None:
    back_up(folder.database, target)
    print(f"Copied {folder.database} to {target.resolve()}, and checked the copy.")
    print("To take the bot to another machine, use `kamon backup --move FILE` instead.")


def _move(folder: BackupFolder, target: Path) -> None:
    """Make a final backup, and see to it that no bot goes on from the database here."""
    with exclusive_use(folder):
        with opened(folder.database) as source:
            own = folder.make(source, time.time(), final=True)
        back_up(own.path, target)
        kept = set_aside(folder.database)
        folder.database.unlink()
    print(f"Moved the database to {target.resolve()}. Give that file to `kamon restore`, once.")
    print(f"When the bot runs again, delete it, {kept} and {folder.path}.")
