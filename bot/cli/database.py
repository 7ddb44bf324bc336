"""What the commands that use the database share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import CannotRun
from data.errors import NewerDatabase, StorageError
from data.files import create, match_owner
from data.maintenance import set_foreign_log_aside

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
def exclusive_use(path: Path) -> Iterator[None]:
    """Lock the database against other processes, and explain any StorageError in the block."""
    try:
        with _locked(path):
            discard_stale_log(path)
            yield
    except NewerDatabase as error:
        raise CannotRun(
            f"The database {path} is from a newer release: {error}. Upgrade Kamon."
        ) from None
    except StorageError as error:
        raise CannotRun(
            f"Cannot use the database {path}: {error}. "
            "Set KAMON_DATABASE to a file in a folder that this user can write to."
        ) from None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(file := Path(f"{path}.lock"), timeout=0)
    try:
        create(file, path)
        match_owner(file, path)  # an earlier release may have left it to root
        lock.acquire()
    except Timeout:
        raise CannotRun(
            f"Another `kamon run` is using {path}. Stop that one first, "
            "or set KAMON_DATABASE to another file."
        ) from None
    except OSError as error:
        raise StorageError(f"{error.strerror}: {error.filename}") from None
    try:
        yield
    finally:
        lock.release()
