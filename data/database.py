"""One durable SQLite connection, brought up to date by the numbered migrations."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files
from operator import methodcaller
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from data.errors import NewerDatabase, StorageError
from data.maintenance import back_up

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

# A click must be answered within three seconds, even if only to say that the file is locked.
_LOCK_WAIT_SECONDS = 1.5


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` counts those it has had."""
    scripts = [path for path in (files("data") / "migrations").iterdir() if path.is_file()]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda path: path.name)]


class _Connection(aiosqlite.Connection):
    async def perform(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """One trip to the connection's thread, where aiosqlite would make one per statement."""
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    """Jobs run whole and in order, so nothing ever sees a half-made transaction."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        connect = partial(sqlite3.connect, path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS)
        try:
            _create_privately(path)
            # Fail here if at all: after a failed connect, aiosqlite's thread outlives the loop.
            connect().close()
            connection = _Connection(connect, iter_chunk_size=64)
            await connection
        except OSError as error:
            raise StorageError(error.strerror or str(error)) from error
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error
        connection.row_factory = sqlite3.Row
        database = cls(connection)
        try:
            await database._prepare(path)
        except BaseException:
            await database.close()
            raise
        return database

    async def _prepare(self, path: Path) -> None:
        scripts = migrations()
        ((version,),) = await self.rows("PRAGMA user_version")
        if version > len(scripts):
            raise NewerDatabase(f"its format is {version}; this release reads up to {len(scripts)}")
        if 0 < version < len(scripts):
            await asyncio.to_thread(back_up, path, path.with_name(f"{path.name}.format-{version}"))
        for pragma in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            await self.rows(f"PRAGMA {pragma}")
        for number, script in enumerate(scripts[version:], version + 1):
            migration = f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            await self._perform(methodcaller("executescript", migration))

    async def check_writable(self) -> None:
        """SQLite opens a read-only file without complaint, and fails only at the first write."""
        await self.rows(f"PRAGMA user_version = {len(migrations())}")

    async def close(self) -> None:
        self._closed = True
        await self._connection.close()

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        """Run one statement, which is a transaction of its own."""
        return await self._perform(lambda connection: connection.execute(sql, values).fetchall())

    async def write(self, statements: Iterable[Statement]) -> None:
        await self.transact(partial(execute_all, statements=list(statements)))

    async def transact(self, job: Callable[[sqlite3.Connection], None]) -> None:
        """All of the job's writes are on disk when this returns, or none of them."""

        def atomically(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                job(connection)

        await self._perform(atomically)

    async def _perform(self, job: Callable[[sqlite3.Connection], T]) -> T:
        if self._closed:
            raise StorageError("the database is closed")
        try:
            return await self._connection.perform(job)
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


def execute_all(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for sql, values in statements:
        connection.execute(sql, values)


def _create_privately(path: Path) -> None:
    """The file holds every running game's seed, so only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Never open an existing file here: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
