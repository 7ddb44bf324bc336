"""Checking and copying a database's files, while the bot may be using them."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from data.errors import Damaged, StorageError, as_storage_errors
from data.files import replacing

# Facts that only a backup has.
BACKUP_STAMP = "backup up to table"  # the highest id in the copy
FINAL = "final backup"  # its database has stopped for good. The value is a backup's serial number

_STAMPING = "REPLACE INTO facts SELECT ?, coalesce(max(id), 0) FROM tables"
_FLUSHED_PAGES = 256
_WITHOUT_LOG = b"\x01\x01"  # bytes 18 and 19 of a backup. A database in use has a log
_TEXT_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    " WHERE t.type = 'table' AND t.name != 'moves' AND c.type = 'TEXT'"
)


class Checkup(NamedTuple):
    version: int
    set_aside: list[int]
    expiries: dict[str, float]  # of the copies that the bot has seen, by name
    with_threads: set[int]  # the servers that give each table a thread
    has_run: bool  # a bot has connected with it
    final: bool


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect to a database that exists. Whatever fails in the block becomes a StorageError."""
    with as_storage_errors():
        if not path.is_file():
            raise StorageError(f"there is no file {path}")
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection:
            yield connection


def require_sound(database: sqlite3.Connection, cancelled: Callable[[], bool] = bool) -> None:
    """Read the whole database, and raise Damaged at its first fault."""
    database.set_progress_handler(cancelled, 1_000_000)
    for (verdict,) in database.execute("PRAGMA integrity_check(1)"):
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
    if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
        raise Damaged(f"a row of {orphan[0]} belongs to no table")
    # SQLite checks only its own structure, and a lost sector may lie inside a long row.
    for table, column in database.execute(_TEXT_COLUMNS).fetchall():
        blank = f'SELECT 1 FROM "{table}" WHERE instr(CAST("{column}" AS BLOB), zeroblob(2))'
        if database.execute(blank).fetchone():
            raise Damaged(f"a row of {table} is partly blank")


@contextmanager
def copying(source: sqlite3.Connection, target: Path, like: Path) -> Iterator[sqlite3.Connection]:
    """Yield a copy as of one moment. Unless the block fails, it then becomes a private file."""
    with replacing(target, like) as draft, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA synchronous = OFF")
        with draft.open("rb+") as file, source:
            source.execute("BEGIN")  # or the copy would start over whenever the bot writes
            source.execute("PRAGMA schema_version").fetchall()
            # One large flush at the end would keep the bot's own commits waiting for the disk.
            source.backup(copy, pages=_FLUSHED_PAGES, progress=lambda *_: os.fsync(file.fileno()))
        yield copy


def finish_backup(
    copy: sqlite3.Connection, facts: Mapping[str, object] = {}, cancelled: Callable[[], bool] = bool
) -> None:
    """Check a copy, and stamp it so that a bot knows that its tables may have gone back."""
    copy.execute("PRAGMA journal_mode = DELETE")
    require_sound(copy, cancelled)
    with copy:
        copy.execute(_STAMPING, [BACKUP_STAMP])
        copy.executemany("REPLACE INTO facts VALUES (?, ?)", facts.items())


def back_up(path: Path, target: Path, *, final: bool = True) -> None:
    """Make a checked copy. That of a final backup is final too, unless told otherwise."""
    with opened(path) as source, copying(source, target, path) as copy:
        finish_backup(copy)
        with copy:
            copy.execute("DELETE FROM facts WHERE name = ? AND NOT ?", [FINAL, final])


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
    """Say what doctor reports of a database. Raises Damaged unless it is sound."""
    with opened(path) as database:
        require_sound(database)
        ((version,),) = database.execute("PRAGMA user_version")

        def column(since_version: int, sql: str) -> list[int]:
            return [each for (each,) in database.execute(sql)] if version >= since_version else []

        return Checkup(
            version,
            column(1, "SELECT id FROM tables WHERE blocked = 'broken'"),
            dict(database.execute("SELECT * FROM copies")) if version >= 3 else {},
            set(column(2, "SELECT guild_id FROM servers WHERE threads")),
            bool(column(1, "SELECT 1 FROM facts WHERE name = 'logins'")),
            bool(column(1, f"SELECT 1 FROM facts WHERE name = '{FINAL}'")),
        )


def downgrade(path: Path) -> None:
    """Turn a database of this release into one that the last release reads, whole or not at all."""
    with opened(path) as database:
        script = (files("data") / "downgrade.sql").read_text("utf-8")
        database.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")
