"""The pulse that `kamon run` writes beside its database, and that `kamon health` reads."""

import time
from pathlib import Path

from bot.cli.database import WHERE_TO_RUN
from bot.errors import CannotRun
from bot.runtime.upkeep import summary
from bot.settings import Settings
from data.errors import StorageError

PULSE_SECONDS = 10
WELL = "well"


def pulse_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.pulse")


def write_pulse(database: Path, condition: str) -> None:
    file = pulse_file(database)
    partial = file.with_name(f"{file.name}-new")
    partial.write_text(condition, "utf-8", "replace")
    partial.replace(file)


def check_pulse(settings: Settings) -> None:
    file = pulse_file(database := (folder := settings.backup_folder).database)
    try:
        age, condition = time.time() - file.stat().st_mtime, file.read_text("utf-8")
    except OSError:
        raise CannotRun(f"The bot is not running on {database}. {WHERE_TO_RUN}") from None
    if age > 6 * PULSE_SECONDS:
        raise CannotRun(f"The bot has shown no sign of life for {age:.0f} seconds.")
    if condition != WELL:
        raise CannotRun(f"The bot is running, but {condition}.")
    try:
        print(f"The bot is well. {summary(folder, time.time())}")
    except StorageError as error:
        raise CannotRun(f"Cannot read {database}: {error}. {folder.advice()}.") from None
