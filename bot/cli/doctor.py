"""`kamon doctor`. It touches no table, and may run beside the bot."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord.app_commands import CommandTree

from bot.app import Kamon, create_bot
from bot.cli.database import cure, discard_stale_log
from bot.cli.trial import Report, channel_id_in, try_channel
from bot.delivery.api_monitor import CALL_FAILURES
from bot.errors import CannotRun
from bot.login import explained_login, required_token, why_no_clicks, why_no_invites
from bot.settings import Settings
from bot.tables.hours import DAY
from data.backups import KEPT_DAYS, BackupFolder
from data.copies import copies_of
from data.database import migrations
from data.errors import StorageError
from data.files import nearest
from data.maintenance import Checkup, check_up

_COMMANDS_ONLY = (
    "Discord's own Add App button would add the commands without the bot. "
    "`kamon setup` can mend that."
)
_NOISY = (
    "The server {name!r} notifies for all messages, so every turn's post reaches every member. "
    "Choose A thread for each table in /setup there."
)
_SYNC = "The bot adds them when it starts, and its log says why if it cannot."
_SAME_DISK = "The backups are on the same disk as the database. Set KAMON_BACKUPS to use another."
_MOST_SERVERS = 25  # each costs a call


async def doctor(settings: Settings, channel: str | None = None) -> None:
    channel_id, problems = None if channel is None else channel_id_in(channel), 0

    def report(sound: bool, text: str) -> None:
        nonlocal problems
        problems += not sound
        print(f"{'ok     ' if sound else 'PROBLEM'} {text}", flush=True)

    discard_stale_log(settings.database)
    checkup = _check_database(settings.backup_folder, report)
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
                await _check_commands(client, sample, bool(checkup and checkup.has_run), report)
                await _note_noisy_servers(client, checkup.with_threads if checkup else set())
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
    client: discord.Client, sample: Kamon, has_run: bool, report: Report
) -> None:
    try:
        known = {command.name for command in await CommandTree(client).fetch_commands()}
    except CALL_FAILURES as error:
        return report(False, f"Commands: Discord does not list them ({error}). Try again later.")
    missing = [f"/{each.name}" for each in sample.tree.get_commands() if each.name not in known]
    if missing and has_run:
        return report(False, f"Commands: Discord lacks {', '.join(sorted(missing))}. {_SYNC}")
    return report(True, f"Commands: {'`kamon run` will add them' if missing else 'all there'}")


async def _note_noisy_servers(client: discord.Client, with_threads: set[int]) -> None:
    with suppress(*CALL_FAILURES):
        async for listed in client.fetch_guilds(limit=_MOST_SERVERS, with_counts=False):
            if listed.id not in with_threads:
                guild = await client.fetch_guild(listed.id, with_counts=False)
                if guild.default_notifications is discord.NotificationLevel.all_messages:
                    print(f"note    {_NOISY.format(name=guild.name)}")


def _check_database(folder: BackupFolder, report: Report) -> Checkup | None:
    path = folder.database
    _check_writable("Database", path, "KAMON_DATABASE", report)
    _check_writable("Backups", folder.path, "KAMON_BACKUPS", report)
    if nearest(folder.path).stat().st_dev == nearest(path).stat().st_dev:
        print(f"note    {_SAME_DISK}")
    try:
        folder.require_database()
        if not path.exists():
            report(True, "Integrity: it does not exist yet, and `kamon run` will create it")
            return None
        checkup = check_up(path)
    except StorageError as error:
        report(False, f"Integrity: {error}. {cure(error, folder)}")
        return None
    report(True, "Integrity: sound")
    pending = len(migrations()) - checkup.version
    if pending < 0:
        report(False, "Migrations: the database is from a newer release. Upgrade Kamon")
    else:
        then = ", which `kamon run` will apply after taking a backup" if pending else ""
        report(True, f"Migrations: {pending or 'none'} pending{then}")
    for copy in copies_of(path):
        at = checkup.expiries.get(copy.name) or copy.lstat().st_mtime + KEPT_DAYS * DAY
        date = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}"
        report(True, f"Copy: {copy} may hold deleted data, and the bot deletes it on {date}")
    if tables := ", ".join(map(str, checkup.set_aside)):
        report(False, f"Tables set aside, as they cannot be replayed: {tables}")
    return checkup


def _check_writable(what: str, path: Path, setting: str, report: Report) -> None:
    place = nearest(path)
    folder = path.parent if path.is_file() else place
    writable = folder.is_dir() and all(os.access(each, os.W_OK) for each in (place, folder))
    otherwise = "" if writable else f" cannot be written. Set {setting}, or mend the permissions"
    report(writable, f"{what}: {path}{otherwise}")
