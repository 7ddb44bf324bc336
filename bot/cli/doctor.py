"""`kamon doctor`. It touches no table, and may run beside the bot."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord.app_commands import CommandTree

from bot.app import Kamon, create_bot
from bot.cli.database import discard_stale_log
from bot.cli.trial import Report, channel_id_in, try_channel
from bot.delivery.api_monitor import CALL_FAILURES
from bot.errors import CannotRun
from bot.login import explained_login, why_no_clicks, why_no_invites
from bot.missing_token import required_token
from bot.runtime.copies import KEPT_DAYS
from bot.settings import Settings
from data.copies import copies_of
from data.database import migrations
from data.errors import StorageError
from data.maintenance import check_up

_COMMANDS_ONLY = (
    "Discord's own Add App button would add the commands without the bot. "
    "`kamon setup` can mend that."
)
_NOISY = (
    "The server {name!r} notifies for all messages, so every turn's post reaches every member. "
    "Choose A thread for each table in /setup there."
)
_SYNC = "The bot adds them when it starts, and its log says why if it cannot."
_MOST_SERVERS = 25  # each costs a call


async def doctor(settings: Settings, channel: str | None = None) -> None:
    channel_id, problems = None if channel is None else channel_id_in(channel), 0

    def report(sound: bool, text: str) -> None:
        nonlocal problems
        problems += not sound
        print(f"{'ok     ' if sound else 'PROBLEM'} {text}", flush=True)

    discard_stale_log(settings.database)
    for finding in _database(settings.database.resolve()):
        report(*finding)
    # This logs in to the REST API alone, which does not count as a gateway login.
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            with explained_login():
                await client.login(required_token(settings))
        except CannotRun as problem:
            report(False, f"Token: {problem}")
        else:
            report(True, f"Token: accepted, for {client.user}")
            assert client.application is not None
            _check_application(client.application, report)
            async with _sample_bot() as sample:
                await _check_commands(client, sample, settings.database, report)
                await _note_noisy_servers(client, settings.database)
                if channel_id:
                    await try_channel(client, channel_id, sample.services.presenters, report)
    if problems:
        raise CannotRun("Not everything is in order: see above.")


@asynccontextmanager
async def _sample_bot() -> AsyncIterator[Kamon]:
    """Load every game and command into a bot that never connects, on a database of its own."""
    with TemporaryDirectory() as folder:
        async with create_bot(Settings(Path(folder, "sample"))) as bot:
            await bot.load()
            yield bot


def _check_application(application: discord.AppInfo, report: Report) -> None:
    if obstacle := why_no_clicks(application):
        report(False, f"Clicks: {obstacle}")
    if obstacle := why_no_invites(application):
        report(False, f"Invites: {obstacle}")
    config = application.guild_integration_config
    if config and config.oauth2_install_params and "bot" not in config.oauth2_install_params.scopes:
        print(f"note    {_COMMANDS_ONLY}")


async def _check_commands(
    client: discord.Client, sample: Kamon, database: Path, report: Report
) -> None:
    try:
        known = {command.name for command in await CommandTree(client).fetch_commands()}
    except CALL_FAILURES as error:
        return report(False, f"Commands: Discord does not list them ({error}). Try again later.")
    missing = [f"/{each.name}" for each in sample.tree.get_commands() if each.name not in known]
    has_run = False
    with suppress(StorageError):
        has_run = check_up(database).has_run
    if missing and has_run:
        return report(False, f"Commands: Discord lacks {', '.join(sorted(missing))}. {_SYNC}")
    return report(True, f"Commands: {'`kamon run` will add them' if missing else 'all there'}")


async def _note_noisy_servers(client: discord.Client, database: Path) -> None:
    with_threads = set[int]()
    with suppress(StorageError):
        with_threads = check_up(database).with_threads
    with suppress(*CALL_FAILURES):
        async for listed in client.fetch_guilds(limit=_MOST_SERVERS, with_counts=False):
            if listed.id not in with_threads:
                guild = await client.fetch_guild(listed.id, with_counts=False)
                if guild.default_notifications is discord.NotificationLevel.all_messages:
                    print(f"note    {_NOISY.format(name=guild.name)}")


def _database(path: Path) -> Iterator[tuple[bool, str]]:
    if path.is_dir():
        yield False, f"Database: {path} is a folder. Move it away, or set KAMON_DATABASE to a file"
        return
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
        version, faults, set_aside, expiries, *_ = check_up(path)
    except StorageError as error:
        yield False, f"Integrity: {error}. If it is the right file, restore a backup"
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
    for copy in copies_of(path):
        when = f"{KEPT_DAYS} days after it next starts"
        if at := expiries.get(copy.name):
            when = f"on {datetime.fromtimestamp(at, UTC):%Y-%m-%d}"
        yield True, f"Copy: {copy} may hold deleted data, and the bot deletes it {when}"
    if set_aside:
        yield (
            False,
            f"Tables set aside, as they cannot be replayed: {', '.join(map(str, set_aside))}",
        )
