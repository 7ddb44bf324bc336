"""The parts of a running bot, wired together."""

from typing import Any

import discord
from discord.ext import commands

from bot.settings import Settings
from bot.tables.dealer import Dealer
from bot.tables.limits import Limits
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.thinkers import Thinkers
from bot.tables.timer import Timer
from bot.ui.gate import Gate
from bot.ui.hands import Hands
from bot.ui.posting import Poster
from bot.ui.presenter import Presenter
from bot.ui.publisher import Publisher
from bot.ui.throttle import Throttle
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
