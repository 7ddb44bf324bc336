"""The game's commands."""

from bot.interactions.game_cog import GameCog
from cogs.elements.presenter import ElementsPresenter


class Elements(GameCog, group_name=ElementsPresenter.game_id):
    presenter = ElementsPresenter()
