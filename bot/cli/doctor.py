"""`kamon doctor`. It changes nothing, and may run beside the bot."""

import os
from collections.abc import Iterator
from pathlib import Path

import discord

from bot.errors import CannotRun
from bot.login import explained_login, required_token
from bot.settings import Settings
from data.database import migrations
from data.errors import StorageError
from data.maintenance import check_up

Finding = tuple[bool, str]


async def doctor(settings: Settings) -> None:
    findings = [await _token(settings), *_database(settings.database.resolve())]
    for sound, text in findings:
        print(f"{'ok     ' if sound else 'PROBLEM'} {text}")
    if not all(sound for sound, _ in findings):
        raise CannotRun("Not everything is in order: see above.")


async def _token(settings: Settings) -> Finding:
    """This logs in to the REST API alone, which does not count as a gateway login."""
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            with explained_login():
                await client.login(required_token(settings))
            return True, f"Token: accepted, for {client.user}"
    except CannotRun as problem:
        return False, f"Token: {problem}"


def _database(path: Path) -> Iterator[Finding]:
    nearest = next(place for place in (path, *path.parents) if place.exists())
    folder = path.parent if nearest == path else nearest
    writable = folder.is_dir() and all(os.access(place, os.W_OK) for place in (nearest, folder))
    cure = "" if writable else " cannot be written. Set KAMON_DATABASE, or mend the permissions"
    yield writable, f"Database: {path}{cure}"
    if nearest != path:
        yield (
            True,
            "Integrity and migrations: it does not exist yet, and `kamon run` will create it",
        )
        return
    try:
        version, faults, set_aside = check_up(path)
    except StorageError as error:
        yield False, f"Integrity: {error}. Restore a backup"
        return
    yield (
        not faults,
        f"Integrity: {'; '.join(faults) + '. Restore a backup' if faults else 'sound'}",
    )
    pending = len(migrations()) - version
    if pending < 0:
        yield False, "Migrations: the database is from a newer release. Upgrade Kamon"
    else:
        then = ", which `kamon run` will apply after taking a backup" if pending else ""
        yield True, f"Migrations: {pending or 'none'} pending{then}"
    if set_aside:
        yield (
            False,
            f"Tables set aside, as they cannot be replayed: {', '.join(map(str, set_aside))}",
        )
