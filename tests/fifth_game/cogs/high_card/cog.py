"""The game's commands."""

from cogs.high_card.presenter import HighCardPresenter

from bot.interactions.game_cog import GameCog
from bot.interactions.router import RoutingBot


class HighCard(GameCog, group_name=HighCardPresenter.game_id):
    presenter = HighCardPresenter()


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(HighCard(bot))
