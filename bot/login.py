"""Logging in to Discord: what can go wrong, and not doing it too often."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import CannotRun
from bot.settings import Settings
from data.store import Store

HOW_TO_GET_A_TOKEN = """\
  1. At https://discord.com/developers/applications choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. In this folder, save a file named .env with the line DISCORD_TOKEN=the-token"""

_REJECTED = (
    "Discord rejected the token in DISCORD_TOKEN. At https://discord.com/developers/applications "
    "open your application's Bot page, choose Reset Token, and use the new token."
)
_CLOSED = {
    4004: _REJECTED,
    4011: "The bot is in too many servers for one connection. Set KAMON_SHARDS=auto.",
}

_DAY = 24 * 60 * 60
_FREE_LOGINS = 60
_LONGEST_WAIT = 300


def required_token(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(
            f"DISCORD_TOKEN is not set, in the environment or in .env. To get one:\n"
            f"{HOW_TO_GET_A_TOKEN}\nOr try Kamon without Discord: kamon demo"
        )
    return settings.token


@contextmanager
def explained_login() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Try again in a while."
        raise CannotRun(_CLOSED.get(error.code, closed)) from None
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


class Logins:
    """More than 1,000 gateway logins in a day reset the token, so a crash loop must slow down."""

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
        return [
            at for at in json.loads(await self._store.fact("logins") or "[]") if at > now - _DAY
        ]
