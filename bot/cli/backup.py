"""`kamon backup`."""

from pathlib import Path

from bot.cli.database import WHERE_TO_RUN, discard_stale_log
from bot.errors import CannotRun
from bot.settings import Settings
from data.errors import StorageError
from data.maintenance import back_up


def backup(settings: Settings, target: Path) -> None:
    if target.exists():
        raise CannotRun(f"{target} exists already. Choose a new name, so that nothing is lost.")
    if not settings.database.is_file():
        raise CannotRun(f"There is no database at {settings.database.resolve()}. {WHERE_TO_RUN}")
    discard_stale_log(settings.database)
    try:
        back_up(settings.database, target)
    except StorageError as error:
        raise CannotRun(f"No backup was made: {error}.") from None
    print(f"Copied {settings.database.resolve()} to {target.resolve()}")
