"""One durable SQLite connection, brought up to date by the numbered migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data.errors import NewerDatabase, StorageError
from data.maintenance import back_up

# A click must be answered within three seconds, even if only to say that the file is locked.
_LOCK_WAIT_SECONDS = 1.5


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` counts those it has had."""
    scripts = [path for path in (files("data") / "migrations").iterdir() if path.is_file()]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda path: path.name)]


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Readers queue too: on a shared connection they would see a half-made transaction.
        self._lock = asyncio.Lock()
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            _create_privately(path)
            # Fail here if at all: after a failed connect, aiosqlite's thread outlives the loop.
            sqlite3.connect(path).close()
            connection = await aiosqlite.connect(
                path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS
            )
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
        async with self._turn() as connection:
            for number, script in enumerate(scripts[version:], version + 1):
                await connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
                )

    async def check_writable(self) -> None:
        """SQLite opens a read-only file without complaint, and fails only at the first write."""
        await self.rows(f"PRAGMA user_version = {len(migrations())}")

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            await self._connection.close()

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        """Run one statement, which is a transaction of its own."""
        async with self._turn() as connection:
            return list(await connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """All of the block's writes are on disk when it ends, or none of them."""
        async with self._turn() as connection:
            try:
                await connection.execute_fetchall("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    await connection.rollback()
                raise

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            if self._closed:
                raise StorageError("the database is closed")
            try:
                yield self._connection
            except sqlite3.Error as error:
                raise StorageError(str(error)) from error


def _create_privately(path: Path) -> None:
    """The file holds every running game's seed, so only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Never open an existing file here: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
