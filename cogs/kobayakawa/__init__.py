"""Kobayakawa in Discord."""

from bot.interactions.game_cog import add_game
from bot.services import KamonBot
from cogs.kobayakawa.presenter import KobayakawaPresenter


async def setup(bot: KamonBot) -> None:
    add_game(bot, KobayakawaPresenter())
