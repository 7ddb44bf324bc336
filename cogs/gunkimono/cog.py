"""The game's commands."""

from bot.interactions.game_cog import GameCog
from bot.interactions.router import RoutingBot
from cogs.gunkimono.presenter import GunkimonoPresenter


class Gunkimono(GameCog, group_name=GunkimonoPresenter.game_id):
    presenter = GunkimonoPresenter()


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(Gunkimono(bot))
