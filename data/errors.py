"""What can go wrong with storage."""


class StorageError(Exception):
    """The database could not be opened, read or written. The message says why."""


class NewerDatabase(StorageError):
    """A later release has migrated the database, so this one must not touch it."""
