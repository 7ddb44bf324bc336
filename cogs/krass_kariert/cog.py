"""The game's commands."""

from bot.interactions.game_cog import GameCog
from bot.interactions.router import RoutingBot
from cogs.krass_kariert.presenter import KrassKariertPresenter


class KrassKariert(GameCog, group_name=KrassKariertPresenter.game_id):
    presenter = KrassKariertPresenter()


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(KrassKariert(bot))
