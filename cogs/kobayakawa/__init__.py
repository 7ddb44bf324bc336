"""Kobayakawa in Discord."""

from bot.ui.game_cog import add_game
from bot.ui.house import HouseBot
from cogs.kobayakawa.presenter import KobayakawaPresenter


async def setup(bot: HouseBot) -> None:
    add_game(bot, KobayakawaPresenter())
