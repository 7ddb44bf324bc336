"""The game's commands."""

from bot.interactions.game_cog import GameCog
from bot.interactions.router import RoutingBot
from cogs.kobayakawa.presenter import KobayakawaPresenter


class Kobayakawa(GameCog, group_name=KobayakawaPresenter.game_id):
    presenter = KobayakawaPresenter()


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(Kobayakawa(bot))
