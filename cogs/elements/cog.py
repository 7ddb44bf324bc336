"""The game's commands."""

from bot.interactions.game_cog import GameCog
from bot.interactions.router import RoutingBot
from cogs.elements.presenter import ElementsPresenter


class Elements(GameCog, group_name=ElementsPresenter.game_id):
    presenter = ElementsPresenter()


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(Elements(bot))
