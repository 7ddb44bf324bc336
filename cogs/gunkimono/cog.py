"""The game's commands."""

from bot.interactions.game_cog import GameCog
from cogs.gunkimono.presenter import GunkimonoPresenter


class Gunkimono(GameCog, group_name=GunkimonoPresenter.game_id):
    presenter = GunkimonoPresenter()
