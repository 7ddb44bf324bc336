"""What can go wrong with storage."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database could not be opened, read or written. The message says why."""


class NewerDatabase(StorageError):
    """A later release has migrated the database, so this one must not touch it."""


class Damaged(StorageError):
    """The file's content is not what was written to it, so waiting will not help."""


class Missing(StorageError):
    """The database's file has been deleted, emptied or replaced."""


@contextmanager
def as_storage_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{error.strerror}: {error.filename or ''}".rstrip(": ")) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise (Damaged if damaged else StorageError)(str(error)) from error
