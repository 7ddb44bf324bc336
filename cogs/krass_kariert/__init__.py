"""Krass Kariert in Discord."""

from bot.interactions.game_cog import add_game
from bot.services import KamonBot
from cogs.krass_kariert.presenter import KrassKariertPresenter


async def setup(bot: KamonBot) -> None:
    add_game(bot, KrassKariertPresenter())
