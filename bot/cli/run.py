"""`kamon run`: the bot, connected to Discord until it is told to stop."""

import asyncio
import logging
import signal
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import discord

from bot import login
from bot.app import Kamon, create_bot
from bot.cli import health
from bot.cli.console import logging_in_background
from bot.cli.database import exclusive_use
from bot.delivery.renderer import Renderer
from bot.errors import CannotRun
from bot.interactions.permissions import invite_link
from bot.processes import prepare_to_draw, tune_garbage_collector
from bot.runtime.process import Worker
from bot.runtime.upgrading import score_old_games
from bot.settings import Settings
from data.database import Database
from data.store import Store

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 60
_RESTART_SECONDS = 5


async def run(settings: Settings, *, or_demo: bool) -> None:
    if settings.token is None and or_demo:
        print(f"{login.why_no_token()}\nMeanwhile, here is the demo.")
        await demo(None, no_browser=False)
    else:
        with logging_in_background():
            await _run_bot(settings)


async def demo(port: int | None, *, no_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise CannotRun('The demo is not installed. In Kamon\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import run_demo

    await run_demo(port, open_browser=not no_browser)


async def _run_bot(settings: Settings) -> None:
    token, folder = login.required_token(settings), settings.backup_folder
    path = folder.database
    with exclusive_use(folder):
        folder.require_database()
        await _prepare(path)
        log.info("Database: %s, with backups in %s", path, folder.path)
        tune_garbage_collector()
        drawing = Worker("drawing", prepare=prepare_to_draw, restart_seconds=_RESTART_SECONDS)
        await drawing.start()  # now, so that its imports are done before the first click
        bot = create_bot(settings, renderer=Renderer(drawing))
        running = asyncio.create_task(_connect(bot, token))
        pulse = asyncio.create_task(_keep_pulse(bot, path))
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels by itself
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        try:
            with suppress(asyncio.CancelledError):
                await running
        finally:
            pulse.cancel()
            await bot.close()
            await drawing.close()
            health.pulse_file(path).unlink(missing_ok=True)
    refused = ", ".join(f"{times} × {status}" for status, times in bot.traffic.refused.items())
    log.info("Stopped. Calls that Discord refused: %s", refused or "none")


async def _prepare(path: Path) -> None:
    """Check and upgrade the database, which may take longer than a login is given."""
    database = await Database.open(path)
    try:
        await database.check_writable()
        await score_old_games(Store(database))
    finally:
        await database.close()


async def _connect(bot: Kamon, token: str) -> None:
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(login.without_network_tracebacks)
    with login.explained_login():
        async with asyncio.timeout(_LOGIN_SECONDS):
            await bot.login(token)
            assert bot.application is not None
            if obstacle := login.why_no_clicks(bot.application):
                raise CannotRun(obstacle)
            if isinstance(bot, discord.AutoShardedClient) and bot.shard_count is None:
                bot.shard_count, *_ = await bot.http.get_bot_gateway()  # each is a login
        bot.services.hooks.due += bot.services.hooks.ahead
        invite = invite_link(bot.application.id)
        log.info("Logged in as %s. Invite the bot to a server: %s", bot.user, invite)
        if obstacle := login.why_no_invites(bot.application):
            log.warning(obstacle)
        if wait := await bot.logins.wait_before_next(time.time(), bot.shard_count or 1):
            log.warning(
                "There have been many logins today. Waiting %.0f s, to protect the token", wait
            )
            await asyncio.sleep(wait)
        await login.stay_connected(bot)


async def _keep_pulse(bot: Kamon, path: Path) -> None:
    while True:
        condition = bot.health_problem() or health.WELL
        with suppress(OSError):  # a pulse that cannot be written goes stale, which tells as much
            await asyncio.to_thread(health.write_pulse, path, condition)
        await asyncio.sleep(health.PULSE_SECONDS if condition == health.WELL else 1)
