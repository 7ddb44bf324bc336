"""The parts of a running bot, wired together."""

from typing import Any

import discord
from discord.ext import commands

from bot.tables.dealer import Dealer
from bot.tables.service import Tables
from bot.tables.thinkers import Thinkers
from bot.tables.timer import Timer
from bot.ui.hands import Hands
from bot.ui.presenter import Presenter
from bot.ui.publisher import Publisher
from data.store import Store


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class House:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.presenters: dict[str, Presenter[Any]] = {}  # each game's cog adds its own
        self.tables = Tables(store, _now)
        self.hands = Hands(self.tables, self.presenters)
        self.publisher = Publisher(client, self.tables, self.presenters)
        self.thinkers = Thinkers()
        self.dealer = Dealer(self.tables, self.thinkers, on_rest=self._show)
        self.timer = Timer(self.tables, self.dealer)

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
