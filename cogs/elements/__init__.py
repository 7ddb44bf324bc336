"""Elements in Discord."""

from bot.interactions.game_cog import add_game
from bot.services import KamonBot
from cogs.elements.presenter import ElementsPresenter


async def setup(bot: KamonBot) -> None:
    add_game(bot, ElementsPresenter())
