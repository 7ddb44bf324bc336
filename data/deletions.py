"""The record of deletions that lies with the backups, and so outlasts the database."""

from glob import escape
from pathlib import Path

import msgspec

from data.backups import BackupFolder, identity_of
from data.errors import Damaged, as_storage_errors
from data.files import create_folder, replacing

Deletions = dict[int, float]  # when each pseudonym's data was last deleted


class Record(msgspec.Struct):
    key: str  # of the pseudonyms, which a backup of an early release lacks
    deletions: Deletions


def merged(one: Deletions, other: Deletions) -> Deletions:
    return one | {who: at for who, at in other.items() if at > one.get(who, 0)}


def add_to_record(folder: BackupFolder, key: str, deletions: Deletions) -> None:
    """Add to a database's record, or write it anew if it is damaged."""
    file = folder.path / f"{folder.database.name}.{identity_of(key)}.deletions"
    try:
        known = _read(file).deletions if file.exists() else None
    except Damaged:
        known = None
    if (latest := merged(known or {}, deletions)) != known:
        with as_storage_errors():
            create_folder(folder.path, folder.database)
            with replacing(file, folder.database) as draft:
                draft.write_bytes(msgspec.json.encode(Record(key, latest)))


def records_in(folder: BackupFolder) -> list[Record]:
    """Return the records of all the databases that have had this name."""
    name = f"{escape(folder.database.name)}.????????.deletions"
    return [_read(file) for file in folder.files() if file.match(name)]


def _read(file: Path) -> Record:
    try:
        with as_storage_errors():
            return msgspec.json.decode(file.read_bytes(), type=Record)
    except msgspec.DecodeError:
        raise Damaged(
            f"the record of deletions, {file}, is damaged. Move it away to go on without it. "
            "Deleted data then comes back, unless the old database can still be read"
        ) from None
