"""Gunkimono in Discord."""

from bot.ui.game_cog import add_game
from bot.ui.house import HouseBot
from cogs.gunkimono.presenter import GunkimonoPresenter


async def setup(bot: HouseBot) -> None:
    add_game(bot, GunkimonoPresenter())
