"""The folder of the backups that Kamon makes by itself. No other file in it is touched."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from data.errors import Missing, StorageError, as_storage_errors
from data.files import create_folder
from data.maintenance import FINAL, copying, finish_backup, opened, require_sound

KEY = "pseudonym key"  # a fact, which also tells one database from another
LAST_FINAL = "last final backup"  # a fact: the serial number of the one that it has gone on from
RESTORED_AT = "restored at"  # a fact
KEPT_DAYS = 30  # of any copy, at most

_RESTORE = "`kamon restore` puts back once the bot has stopped"
_DAY = 24 * 60 * 60
_WEEK = 7  # in days, and in backups
_DATE = "%Y-%m-%d-%H%M%S"
_NAME = r"\.([\d-]{17})\.([0-9a-f]{8})\.(\d+)\.backup(\.\w+\.partial.*)?"


def identity_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:8]


def identity_in(database: sqlite3.Connection) -> str:
    return identity_of(_fact(database, KEY))


def _fact(database: sqlite3.Connection, name: str) -> str:
    with as_storage_errors():
        found = database.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
    return str(found[0]) if found else ""


class Backup(NamedTuple):
    serial: int  # it rises with each of a database's backups, even if the date has been set back
    made_at: float
    identity: str
    path: Path


class BackupFolder:
    """Its methods block, and raise StorageError."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database.resolve()
        self._usual = Path(f"{self.database}.backups")
        self.path = (folder or self._usual).resolve()

    def files(self) -> list[Path]:
        """List the folder, and the usual one, which may have been in use before it."""
        folders = filter(Path.is_dir, {self.path, self._usual.resolve()})
        with as_storage_errors():
            return [file for folder in folders for file in folder.iterdir()]

    def listed(self, identity: str = "", *, partial: bool = False) -> list[Backup]:
        """List the backups of one database, or of all that have had its name, newest first."""
        found, name = [], re.compile(re.escape(self.database.name) + _NAME)
        for file in self.files():
            if (parts := name.fullmatch(file.name)) and bool(parts[4]) == partial:
                made_at = datetime.strptime(parts[1], _DATE).replace(tzinfo=UTC).timestamp()
                found.append(Backup(int(parts[3]), made_at, parts[2], file))
        return sorted((each for each in found if identity in ("", each.identity)), reverse=True)

    def require_database(self) -> None:
        """Raise Missing if a bot that started now would pass over what is in the backups."""
        if not self.listed():
            return
        if not (self.database.is_file() and self.database.stat().st_size):
            raise Missing("it is missing")
        with opened(self.database) as database:
            knows = int(_fact(database, FINAL) or _fact(database, LAST_FINAL) or 0)
            own = self.listed(identity_in(database))
        final = ""
        with suppress(StorageError, IndexError), opened(own[0].path) as copy:
            final = _fact(copy, FINAL)
        if int(final or 0) > knows:
            raise Missing("it may lack moves that were saved elsewhere when it was lost")

    def make(
        self,
        source: sqlite3.Connection,
        now: float,
        *,
        final: bool = False,
        cancelled: Callable[[], bool] = bool,
    ) -> Backup:
        """Make a backup, which gets its name only once it has been checked."""
        identity = identity_in(source)
        earlier = int(_fact(source, LAST_FINAL) or 0), *(b.serial for b in self.listed(identity))
        serial = max(int(now), max(earlier) + 1)
        date = datetime.fromtimestamp(now, UTC).strftime(_DATE)
        file = self.path / f"{self.database.name}.{date}.{identity}.{serial}.backup"
        with as_storage_errors():
            create_folder(self.path, self.database)
            for leftover in self.listed(identity, partial=True):
                leftover.path.unlink(missing_ok=True)
            with copying(source, file, self.database) as copy:
                finish_backup(copy, {FINAL: serial} if final else {}, cancelled)
        return Backup(serial, int(now), identity, file)

    def next_due(self, identity: str, now: float) -> float:
        newest = next(iter(self.listed(identity)), None)
        return newest.made_at + _DAY if newest and newest.made_at <= now + _DAY else now

    def expire(self, identity: str, now: float, good: Backup | None = None) -> None:
        """Keep a week of this database's backups, a month of others', and each one's last."""
        old = [each for each in self.listed() if now - each.made_at > (KEPT_DAYS - 1) * _DAY]
        old += (b for b in self.listed(identity)[_WEEK:] if abs(now - b.made_at) > _WEEK * _DAY)
        kept = {
            good if good and good.identity == each else self.last_good(each)
            for each in {backup.identity for backup in old}
        }
        old += (each for each in self.listed(partial=True) if now - each.made_at > _DAY)
        with as_storage_errors():
            for backup in set(old) - kept:
                backup.path.unlink(missing_ok=True)

    def last_good(self, identity: str) -> Backup | None:
        for backup in self.listed(identity):
            with suppress(StorageError), opened(backup.path) as copy:
                require_sound(copy)
                copy.execute("SELECT 1 FROM tables")  # an emptied file would pass for sound
                return backup
        return None

    def candidates(self) -> dict[Backup, int]:
        """Return each database's last good backup and its number of tables, the likeliest first.

        That is the one in use if it is damaged, and else the one that was last restored. One that
        has merely followed another within a month was most likely begun by accident.
        """
        tables, chosen_at, damaged = {}, {}, ""
        with suppress(StorageError), opened(self.database) as database:
            damaged = identity_in(database)
            require_sound(database)
            damaged = ""
        for backup in filter(None, map(self.last_good, {each.identity for each in self.listed()})):
            with opened(backup.path) as copy:
                ((tables[backup],),) = copy.execute("SELECT count(*) FROM tables WHERE channel_id")
                chosen_at[backup] = float(_fact(copy, RESTORED_AT) or 0)
        recent = max((backup.made_at for backup in tables), default=0) - KEPT_DAYS * _DAY

        def rank(b: Backup) -> tuple[float, ...]:
            in_use = b.identity == damaged
            return not tables[b], not in_use, -min(b.made_at, recent), -chosen_at[b], b.serial

        ranked = sorted(tables, key=rank)
        return {backup: tables[backup] for backup in ranked}

    def advice(self) -> str:
        """Tell the host of a lost or damaged database what to do."""
        with suppress(StorageError):
            for backup in self.candidates():
                return f"The newest good backup is {backup.path}, which {_RESTORE}"
        return f"{self.path} has no good backup. If you have one, give it to `kamon restore`"
