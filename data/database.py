"""One durable SQLite connection, brought up to date by the numbered migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import aiosqlite

from data.errors import Damaged, Missing, NewerDatabase, StorageError, as_storage_errors
from data.files import create
from data.maintenance import back_up, logs_of

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]

# A click must be answered within three seconds, even if only to say that the file is locked.
_LOCK_WAIT_SECONDS = 1.5
_BEGIN = "BEGIN IMMEDIATE"


def migrations() -> list[str]:
    """Return the migrations in order. A database's `user_version` counts those it has had."""
    scripts = [path for path in (files("data") / "migrations").iterdir() if path.is_file()]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda path: path.name)]


class Connection(Protocol):
    """The database, or one transaction on it."""

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]: ...

    async def write(self, statements: Iterable[Statement]) -> None:
        """Run all of these statements or none."""

    def transaction(self) -> AbstractAsyncContextManager["Connection"]:
        """All of the block's writes are on disk when it ends, or none of them."""


class Queries:
    """The base of every store."""

    def __init__(self, database: Connection) -> None:
        self.database = database

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in await self.database.rows(sql, values)]

    async def _mapping(self, sql: str, *values: object) -> dict[Any, Any]:
        return {row[0]: row[1] for row in await self.database.rows(sql, values)}

    async def _changes_a_row(self, sql: str, *values: object) -> bool:
        async with self.database.transaction() as inside:
            await inside.rows(sql, values)
            ((changed,),) = await inside.rows("SELECT changes()")
        return bool(changed)


class _Batching(aiosqlite.Connection):
    """A connection that runs several statements in one trip to its thread, which saves time.

    aiosqlite has no public way to do that, which is why `pyproject.toml` bounds its version.
    """

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        return list(await self.execute_fetchall(sql, values))

    async def write(self, statements: Iterable[Statement], *, alone: bool = False) -> None:
        """Run statements in one trip. With `alone`, they are a transaction of their own."""
        listed = [(_BEGIN, ()), *statements] if alone else list(statements)

        def run(connection: sqlite3.Connection) -> None:
            with connection if alone else nullcontext():  # which commits, or else rolls back
                for sql, values in listed:
                    connection.execute(sql, values)

        await self.run(run)

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        """Join the transaction under way. Stores are given this connection only inside one."""
        return nullcontext(self)


class Database:
    """The bot's database. A transaction keeps all other statements out until it ends."""

    def __init__(self, connection: _Batching) -> None:
        self._connection = connection
        self._in_use = asyncio.Lock()
        self._closed = False
        self._files: dict[Path, int | None] = {}  # the inode of each, when it was opened
        self._fault: StorageError | None = None
        self.on_fault: Callable[[], None] = lambda: None

    @classmethod
    async def open(cls, path: Path) -> Self:
        with as_storage_errors():
            create(path)  # privately, since it holds every running game's seed
            # Fail here if at all: after a failed connect, aiosqlite's thread outlives the loop.
            sqlite3.connect(path).close()
            connect = partial(
                sqlite3.connect, path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None
            )
            await (connection := _Batching(connect, iter_chunk_size=64))
        connection.row_factory = sqlite3.Row
        database = cls(connection)
        try:
            await database._prepare(path.resolve())  # noqa: ASYNC240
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
            "fullfsync = ON",  # on macOS, an ordinary sync stops at the disk's cache
            "secure_delete = ON",
        ):
            await self.rows(f"PRAGMA {pragma}")
        for number, script in enumerate(scripts[version:], version + 1):
            migration = f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            async with self._one_trip():
                await self._connection.executescript(migration)
        # Only now, or a migration that rebuilds a table would delete all that refers to it.
        await self.rows("PRAGMA foreign_keys = ON")
        await self.rows("SELECT 1 FROM facts")  # which opens the log
        self._files = {file: _inode(file) for file in (path, *logs_of(path)[:1])}

    def look_for_fault(self) -> StorageError | None:
        """Return the damage or loss that has been found, if any."""
        for file, inode in () if isinstance(self._fault, Missing) else self._files.items():
            if _inode(file) != inode:
                self.note_fault(Missing(f"{file} has been deleted, emptied or replaced"))
        return self._fault

    def note_fault(self, fault: StorageError) -> None:
        if not isinstance(self._fault, (Missing, type(fault))):
            self._fault = fault
            self.on_fault()

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job on the connection, which still reaches a file that has been deleted."""
        async with self._in_use:
            if self._closed:
                raise StorageError("the database is closed")
            return await self._connection.run(job)

    async def check_writable(self) -> None:
        """Fail now if the file is read-only, which SQLite would notice only at the first write."""
        await self.rows(f"PRAGMA user_version = {len(migrations())}")

    async def close(self) -> None:
        async with self._in_use:
            self._closed, self._files = True, {}
            await self._connection.close()

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        """Run one statement, which is a transaction of its own."""
        async with self._one_trip():
            return await self._connection.rows(sql, values)

    async def write(self, statements: Iterable[Statement]) -> None:
        if listed := list(statements):
            async with self._one_trip():
                await self._connection.write(listed, alone=True)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._in_use:
            with self._explained():
                try:
                    await self._connection.execute_fetchall(_BEGIN)
                    yield self._connection
                    await self._connection.commit()
                except BaseException:
                    # This also undoes a statement that was cancelled under way.
                    await self._connection.rollback()
                    raise

    @asynccontextmanager
    async def _one_trip(self) -> AsyncIterator[None]:
        """Wait out any transaction. The block must start its one trip before awaiting anything."""
        async with self._in_use:
            pass
        with self._explained():
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._closed:
            raise StorageError("the database is closed")
        if isinstance(fault := self.look_for_fault(), Missing):
            raise StorageError(str(fault))  # SQLite would write on, to a file that nobody can find
        try:
            with as_storage_errors():
                yield
        except Damaged as damage:
            self.note_fault(damage)
            raise


class Salvaging:
    """A database that may be damaged. What cannot be read of it counts as empty."""

    def __init__(self, database: Database) -> None:
        self.write, self.transaction = database.write, database.transaction
        self._database = database

    async def rows(self, sql: str, values: Sequence[Any] = ()) -> list[sqlite3.Row]:
        try:
            return await self._database.rows(sql, values)
        except StorageError:
            return []


def _inode(file: Path) -> int | None:
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_ino if status.st_size or file.name.endswith("-wal") else None
