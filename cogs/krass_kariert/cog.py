"""The game's commands."""

from bot.interactions.game_cog import GameCog
from cogs.krass_kariert.presenter import KrassKariertPresenter


class KrassKariert(GameCog, group_name=KrassKariertPresenter.game_id):
    presenter = KrassKariertPresenter()
