"""The game's commands."""

from bot.interactions.game_cog import GameCog
from cogs.kobayakawa.presenter import KobayakawaPresenter


class Kobayakawa(GameCog, group_name=KobayakawaPresenter.game_id):
    presenter = KobayakawaPresenter()
