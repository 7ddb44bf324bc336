"""`kamon run`: the bot, connected to Discord until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands

from bot.app import create_bot
from bot.settings import CannotRun, Settings
from bot.ui.permissions import TO_INVITE_WITH
from data.database import Database, NewerDatabase, StorageError

log = logging.getLogger(__name__)

HOW_TO_GET_A_TOKEN = """\
  1. At https://discord.com/developers/applications choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. In this folder, save a file named .env with the line DISCORD_TOKEN=the-token"""

_LOGIN_SECONDS = 60


async def serve(settings: Settings) -> None:
    if settings.token is None:
        raise CannotRun(
            f"DISCORD_TOKEN is not set, in the environment or in .env. To get one:\n"
            f"{HOW_TO_GET_A_TOKEN}\nOr try Kamon without Discord: kamon demo"
        )
    await _check_database(settings)
    log.info("Database: %s", settings.database.resolve())
    bot = create_bot(settings)
    running = asyncio.create_task(_connect(bot, settings.token))
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels by itself
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        await bot.close()
    log.info("Stopped")


async def _check_database(settings: Settings) -> None:
    path = settings.database.resolve()
    try:
        database = await Database.open(path)
        try:
            await database.check_writable()
        finally:
            await database.close()
    except NewerDatabase as error:
        raise CannotRun(
            f"The database {path} is from a newer release: {error}. Upgrade Kamon."
        ) from None
    except StorageError as error:
        raise CannotRun(
            f"Cannot use the database {path}: {error}. "
            "Set KAMON_DATABASE to a file in a folder that this user can write to."
        ) from None


async def _connect(bot: commands.Bot, token: str) -> None:
    try:
        async with asyncio.timeout(_LOGIN_SECONDS):
            await bot.login(token)
        assert bot.application_id is not None
        invite = discord.utils.oauth_url(bot.application_id, permissions=TO_INVITE_WITH)
        log.info("Logged in as %s. Invite the bot to a server: %s", bot.user, invite)
        await bot.connect()
    except discord.LoginFailure:
        raise CannotRun(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Try again in a while."
        raise CannotRun(_REJECTED if error.code == 4004 else closed) from None
    except (OSError, aiohttp.ClientError) as error:
        raise CannotRun(
            f"Cannot reach Discord: {str(error) or 'no answer in time'}. "
            "Check this machine's network, DNS and firewall, then try again."
        ) from None
    except discord.HTTPException as error:
        raise CannotRun(
            f"Discord answered the login with status {error.status}. "
            "See https://discordstatus.com and try again in a while."
        ) from None


_REJECTED = (
    "Discord rejected the token in DISCORD_TOKEN. At https://discord.com/developers/applications "
    "open your application's Bot page, choose Reset Token, and use the new token."
)
