"""The game's commands."""

from cogs.high_card.presenter import HighCardPresenter

from bot.interactions.game_cog import GameCog


class HighCard(GameCog, group_name=HighCardPresenter.game_id):
    presenter = HighCardPresenter()
