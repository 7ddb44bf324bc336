"""Looking at and copying a database, without changing it and while the bot may be using it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from data.errors import StorageError


class Checkup(NamedTuple):
    version: int
    faults: list[str]
    set_aside: list[int]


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


def back_up(path: Path, target: Path) -> None:
    """One consistent moment, in one private file that appears whole or not at all."""
    with _existing(path) as source, TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, "partial")
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)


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
        return Checkup(version, faults, [table_id for (table_id,) in set_aside])
