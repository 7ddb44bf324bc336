"""Logging in to Discord: what can go wrong, and not doing it too often."""

import asyncio
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.backoff import ExponentialBackoff

from bot.errors import CannotRun
from bot.settings import ENV_FILE, Settings
from bot.tables.hours import DAY
from data.store import Store

_REJECTED = (
    "Discord rejected the token. At https://discord.com/developers/applications "
    "open your application's Bot page, choose Reset Token, and give the new token to `kamon setup`."
)
_UNTRUSTED = (
    "Discord was reached, but this Python cannot verify its certificate, most likely because it "
    "has no store of certificates. On macOS, run Install Certificates.command in Python's folder "
    "under Applications. On Linux, install ca-certificates. Check the machine's date too."
)
_ENDPOINT = (
    "The application has an Interactions Endpoint URL, so Discord sends every click and "
    "command there, and none to Kamon. At https://discord.com/developers/applications "
    "open its General Information page, empty that field, and save."
)
_CODE_GRANT = (
    "The invite link will add no bot while Requires OAuth2 Code Grant is on. At "
    "https://discord.com/developers/applications open the Bot page, turn it off, and save."
)
_CLOSED = {
    4004: _REJECTED,
    4011: "The bot is in too many servers for one connection. Set KAMON_SHARDS=auto.",
}

_FREE_LOGINS = 60
_LONGEST_WAIT = 300


def required_token(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(f"{why_no_token()}\nOr try Kamon without Discord: kamon demo")
    return settings.token


def why_no_token() -> str:
    file = ENV_FILE.absolute()
    misnamed = " There is a .env.txt beside it, which needs the name .env."
    return (
        f"DISCORD_TOKEN is not set, in the environment or in {file}."
        f"{misnamed if file.with_name('.env.txt').exists() else ''}\n"
        "To put Kamon on your server, run `kamon setup`, or in its folder `make setup`."
    )


def why_no_clicks(application: discord.AppInfo) -> str | None:
    """Say what keeps clicks from reaching the bot and how to mend it, if anything does."""
    return _ENDPOINT if application.interactions_endpoint_url else None


def why_no_invites(application: discord.AppInfo) -> str | None:
    """Say what keeps the invite link from adding the bot and how to mend it, if anything does."""
    return _CODE_GRANT if application.bot_require_code_grant else None


@contextmanager
def explained_login() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Try again in a while."
        raise CannotRun(_CLOSED.get(error.code, closed)) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotRun(f"{_UNTRUSTED} The check said: {error.certificate_error}") from None
    except (OSError, aiohttp.ClientError) as error:
        raise CannotRun(
            f"Cannot reach Discord: {str(error) or 'no answer in time'}. "
            "Check this machine's network, DNS and firewall, then try again."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise CannotRun(
            f"Discord answered the login with an error: {error.__cause__ or error}. "
            "See https://discordstatus.com and try again in a while."
        ) from None


async def stay_connected(client: discord.Client) -> None:
    """Connect, and keep trying. discord.py retries only once it has been connected before."""
    backoff = ExponentialBackoff()
    while True:
        try:
            return await client.connect()
        except AttributeError:
            if client.ws is not None or isinstance(client, discord.AutoShardedClient):
                raise
        await asyncio.sleep(backoff.delay())


def without_network_tracebacks(record: logging.LogRecord) -> bool:
    """A log filter for discord.py, which gives a traceback whenever it cannot connect."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, OSError | aiohttp.ClientError | discord.ConnectionClosed):
        cause = str(error) or "no answer in time"
        record.msg = f"No connection to Discord's gateway ({cause}). {record.getMessage()}"
        record.args, record.exc_info = (), None
    return True


class Logins:
    """Slows a crash loop down, since Discord resets a token after 1,000 logins in a day."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, now: float) -> None:
        await self._store.set_fact("logins", json.dumps([*await self._recent(now), round(now)]))

    async def wait_before_next(self, now: float, shards: int) -> float:
        recent = await self._recent(now)
        if len(recent) < _FREE_LOGINS:
            return 0
        gap = min(2.0 ** min(len(recent) - _FREE_LOGINS + 1, 20), _LONGEST_WAIT) * shards
        return max(0, min(gap, recent[-1] + gap - now))

    async def _recent(self, now: float) -> list[float]:
        return [at for at in json.loads(await self._store.fact("logins") or "[]") if at > now - DAY]
