"""Krass Kariert in Discord."""

from bot.ui.game_cog import add_game
from bot.ui.house import HouseBot
from cogs.krass_kariert.presenter import KrassKariertPresenter


async def setup(bot: HouseBot) -> None:
    add_game(bot, KrassKariertPresenter())
