"""Looking after the database: checks, daily backups, old copies, and a file that has gone."""

import asyncio
import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path

from bot.runtime.jobs import Jobs
from bot.runtime.pseudonyms import Pseudonyms
from bot.tables.hours import DAY, HOUR
from data.activity import activity
from data.backups import KEPT_DAYS, Backup, BackupFolder, identity_in, identity_of
from data.copies import CopyStore, copies_of
from data.database import Database
from data.errors import Damaged, Missing, StorageError
from data.maintenance import opened, require_sound

log = logging.getLogger(__name__)


def summary(folder: BackupFolder, now: float) -> str:
    """Say whether anyone is playing, and how old the last backup is."""
    with opened(folder.database) as database:
        figures = activity(database, now)
        last = next(iter(folder.listed(identity_in(database))), None)
    age = f"{max(0, now - last.made_at) / HOUR:.1f} hours old" if last else "none yet"
    return (
        f"Tables running: {figures.running}. In the last week: people {figures.people}, "
        f"finished games {figures.finished}, missed turns {figures.missed_turns}, "
        f"expired lobbies {figures.expired_lobbies}. Last good backup: {age}."
    )


@dataclass
class Upkeep:
    """Does its work in a thread, on a connection of its own, so that no click waits for it."""

    database: Database
    folder: BackupFolder
    pseudonyms: Pseudonyms
    now: Callable[[], float]

    def __post_init__(self) -> None:
        self._jobs = Jobs("Looking after the database", self._run)
        self._checked = self._stopping = False
        self._fault: StorageError | None = None  # the one that has been acted on
        self._loss: str | None = None
        self._failure: str | None = None  # of the last try at a backup
        self._summed_up_on = -inf
        self.database.on_fault = lambda: self._jobs.request(0)

    @property
    def problem(self) -> str | None:
        """What is wrong with the database or its backups, and how to mend it."""
        if fault := self.database.look_for_fault():
            return self._loss or f"its database is lost or damaged: {fault}"
        return self._failure

    async def when_due(self, now: float) -> float:
        """Start whatever has fallen due, and return when to look again."""
        self._jobs.request(0)
        due_at = self.folder.next_due(self._identity, now)
        return due_at if due_at > now else now + HOUR

    async def stop(self) -> None:
        self._stopping = True
        await self._jobs.finished(0)
        await self._jobs.stop()
        if isinstance(self.database.look_for_fault(), Missing):
            await self._run(0)

    def back_up(self) -> Backup:
        with opened(self.folder.database) as source:
            return self.folder.make(source, self.now(), cancelled=lambda: self._stopping)

    @property
    def _identity(self) -> str:
        return identity_of(self.pseudonyms.key)

    async def _run(self, _: int) -> None:
        fault = self.database.look_for_fault()
        if fault and fault is not self._fault:
            await self._report(fault)
        if not (self._stopping or isinstance(fault, Missing)):
            try:
                await asyncio.to_thread(self._daily_round, self.now() + 1, damaged=bool(fault))
                self._failure = None
            except Damaged as damage:
                self.database.note_fault(damage)
            except StorageError as error:
                if not self._stopping:
                    self._failure = f"its backup to {self.folder.path} has failed: {error}"
                    log.error("No backup was made in %s: %s", self.folder.path, error)

    def _daily_round(self, now: float, *, damaged: bool) -> None:
        made = None
        try:
            if not damaged and self.folder.next_due(self._identity, now) <= now:
                made = self.back_up()
            elif not (damaged or self._checked):
                with opened(self.folder.database) as database:
                    require_sound(database, lambda: self._stopping)
            self._checked = True
        finally:
            self.folder.expire(self._identity, now, made)
        if not damaged and self._summed_up_on != now // DAY:
            self._summed_up_on = now // DAY
            log.info(summary(self.folder, now))

    async def _report(self, fault: StorageError) -> None:
        news = f"its database is damaged ({fault})"
        if isinstance(fault, Missing):
            news = f"{fault}, so it takes no moves"
            try:
                await self.database.run(partial(self.folder.make, now=self.now(), final=True))
                news += ". All that it held has been saved"
            except StorageError as error:
                log.error("What the database held could not be saved yet: %s", error)
                return
        self._fault = fault
        self._loss = f"{news}. {await asyncio.to_thread(self.folder.advice)}"
        log.error("The bot is running, but %s", self._loss)


async def expire_copies(store: CopyStore, database: Path, now: float) -> float:
    """Delete 30-day-old copies, which may hold deleted data. Returns when the next is due."""
    known, kept = await store.expiries(), {}
    for file in copies_of(database):
        at = min(known.get(file.name, inf), min(file.lstat().st_mtime, now) + KEPT_DAYS * DAY)
        if at > now or not _deleted(file):
            kept[file.name] = at
    if kept != known:
        await store.save(kept)
    return min((at for at in kept.values() if at > now), default=inf)


def _deleted(file: Path) -> bool:
    try:
        shutil.rmtree(file) if file.is_dir() else file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("%s has expired, but cannot be deleted: %s", file, error.strerror)
        return False
    log.info("Deleted %s, which had expired", file)
    return True
