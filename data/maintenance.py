"""Looking at and copying a database's files, while the bot may be using them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from data.errors import StorageError
from data.files import replacing

BACKUP_STAMP = "backup up to table"  # a fact, whose value is the highest id in the copy

_STAMPING = "REPLACE INTO facts SELECT ?, coalesce(max(id), 0) FROM tables"
_WITHOUT_LOG = b"\x01\x01"  # bytes 18 and 19 of a backup. A database in use has a log


class Checkup(NamedTuple):
    version: int
    faults: list[str]
    set_aside: list[int]
    expiries: dict[str, float]  # of the copies that the bot has seen, by name
    with_threads: set[int]  # the servers that give each table a thread
    has_run: bool  # a bot has connected with it


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.is_file():
            raise StorageError(f"there is no file {path}")
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection:
            yield connection
    except OSError as error:
        raise StorageError(f"{error.strerror}: {error.filename}") from error
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


def back_up(path: Path, target: Path, *, stamped: bool = True) -> None:
    """Copy the database at one moment, into a private file that appears whole or not at all.

    By its stamp, a bot that is started on the copy knows that its tables may have gone back.
    """
    with (
        _existing(path) as source,
        replacing(target, path) as draft,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if stamped:
            with copy:
                copy.execute(_STAMPING, [BACKUP_STAMP])


def logs_of(path: Path) -> list[Path]:
    logs = (path.with_name(f"{path.name}-{kind}") for kind in ("wal", "shm"))
    return [log for log in logs if log.exists()]


def set_foreign_log_aside(path: Path) -> Path | None:
    """Move aside the old log beside a backup that was copied into place, and would corrupt it.

    Call it only while this process has no connection to the file, whose locks it would drop.
    """
    log = path.with_name(f"{path.name}-wal")
    with suppress(OSError), path.open("rb") as file:
        if file.read(20)[18:] == _WITHOUT_LOG and log.stat().st_size:
            return log.replace(path.with_name(f"{path.name}.replaced-wal"))
    return None


def check_up(path: Path) -> Checkup:
    with _existing(path) as connection:
        ((version,),) = connection.execute("PRAGMA user_version")
        faults = [
            fault for (fault,) in connection.execute("PRAGMA integrity_check(5)") if fault != "ok"
        ]
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            faults.append(f"a row of {orphan[0]} belongs to no table")
        set_aside = (
            connection.execute("SELECT id FROM tables WHERE blocked = 'broken'") if version else ()
        )
        expiries = dict(connection.execute("SELECT * FROM copies")) if version >= 3 else {}
        threaded = "SELECT guild_id FROM servers WHERE threads"
        servers = {each for (each,) in connection.execute(threaded)} if version >= 2 else set()
        logins = version and connection.execute("SELECT 1 FROM facts WHERE name = 'logins'")
        has_run = bool(logins and logins.fetchone())
        return Checkup(version, faults, [n for (n,) in set_aside], expiries, servers, has_run)
