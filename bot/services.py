"""The parts of a running bot, wired together."""

from typing import Any

import discord
from discord.ext import commands

from bot.delivery.channels import Poster
from bot.delivery.open_hands import Hands
from bot.delivery.publisher import Publisher
from bot.delivery.rate_limit import Gate
from bot.gamekit.presenter import Presenter
from bot.interactions.throttle import Throttle
from bot.runtime.autoplay import Dealer
from bot.runtime.computers import Thinkers
from bot.runtime.limits import Limits
from bot.runtime.tables import Tables
from bot.runtime.timer import Timer
from bot.settings import Settings
from bot.tables.table import Table
from data.store import Store

_LOGIN_CALLS = 5  # the login itself, the command sync and the gateway's address


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class House:
    def __init__(self, client: discord.Client, store: Store, settings: Settings) -> None:
        self.presenters: dict[str, Presenter[Any]] = {}  # each game's cog adds its own
        self.tables = Tables(store, _now)
        self.hands = Hands(self.tables, self.presenters)
        self.limits = Limits(store, settings.tables_per_person, settings.tables_per_server)
        self.throttle = Throttle(settings.clicks_per_second)
        self._gate = Gate(settings.calls_per_second)
        self.poster = Poster(client, self._gate)
        self.publisher = Publisher(self.poster, self.tables, self.presenters)
        self.thinkers = Thinkers()
        self.dealer = Dealer(self.tables, self.thinkers, on_rest=self._show)
        self.timer = Timer(self.tables, self.dealer)
        self.tables.watchers.append(self._put_pings_first)

    async def open(self) -> None:
        """Take stock of how the last run ended."""
        self._gate.count(_LOGIN_CALLS)
        await self.tables.uptime.load()
        self.publisher.doubtful.update(await self.tables.store.behind())

    def _put_pings_first(self, table: Table) -> None:
        if table.calls > table.shown_calls:
            self._gate.hurry(table.id)

    def _show(self, table_id: int) -> None:
        self.publisher.chores.request(table_id)
        self.hands.chores.request(table_id)

    async def close(self) -> None:
        await self.timer.stop()
        await self.dealer.stop()
        self.thinkers.close()
        await self.publisher.chores.stop()
        await self.hands.chores.stop()


class HouseBot(commands.Bot):
    """The bot as its cogs know it."""

    house: House
