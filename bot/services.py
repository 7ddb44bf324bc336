"""The parts of a running bot, wired together."""

from typing import Any

import discord
from discord.ext import commands

from bot.delivery.channels import Channels
from bot.delivery.open_hands import OpenHands
from bot.delivery.publisher import Publisher
from bot.delivery.rate_limit import RateLimiter
from bot.gamekit.presenter import Presenter
from bot.interactions.throttle import Throttle
from bot.runtime.autoplay import Autoplay
from bot.runtime.computers import Computers
from bot.runtime.limits import Limits
from bot.runtime.tables import Tables
from bot.runtime.timer import Timer
from bot.settings import Settings
from bot.tables.table import Table
from data.store import Store

_LOGIN_CALLS = 5  # the login itself, the command sync and the gateway's address


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Services:
    def __init__(self, client: discord.Client, store: Store, settings: Settings) -> None:
        self.presenters: dict[str, Presenter[Any]] = {}  # each game's cog adds its own
        self.tables = Tables(store, _now)
        self.open_hands = OpenHands(self.tables, self.presenters)
        self.limits = Limits(store, settings.tables_per_person, settings.tables_per_server)
        self.throttle = Throttle(settings.clicks_per_second)
        self._limiter = RateLimiter(settings.calls_per_second)
        self.channels = Channels(client, self._limiter)
        self.publisher = Publisher(self.channels, self.tables, self.presenters)
        self.computers = Computers()
        self.autoplay = Autoplay(self.tables, self.computers, on_rest=self._show)
        self.timer = Timer(self.tables, self.autoplay)
        self.tables.watchers.append(self._put_pings_first)

    async def open(self) -> None:
        """Take stock of how the last run ended."""
        self._limiter.count(_LOGIN_CALLS)
        await self.tables.uptime.load()
        self.publisher.doubtful.update(await self.tables.store.behind())

    def _put_pings_first(self, table: Table) -> None:
        if table.calls > table.shown_calls:
            self._limiter.hurry(table.id)

    def _show(self, table_id: int) -> None:
        self.publisher.jobs.request(table_id)
        self.open_hands.jobs.request(table_id)

    async def close(self) -> None:
        await self.timer.stop()
        await self.autoplay.stop()
        self.computers.close()
        await self.publisher.jobs.stop()
        await self.open_hands.jobs.stop()


class KamonBot(commands.Bot):
    """The bot as its cogs know it."""

    services: Services
