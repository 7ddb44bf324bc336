"""The choices that several slash commands offer."""

from functools import partial

from discord.app_commands import Choice, locale_str

from bot.interactions.translator import described, worded
from bot.screens.timing import pace_label
from data.records import Pace
from engines.catalog import GAMES


def among(**names: locale_str) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for value, name in names.items()]


GAME_IDS = [Choice(name=game_id.replace("-", " ").title(), value=game_id) for game_id in GAMES]
LENGTHS = among(short=described("Short"), full=described("Full"))
LEVELS = among(easy=described("Easy"), normal=described("Normal"), hard=described("Hard"))
PACES = among(**{str(pace): worded(partial(pace_label, pace)) for pace in Pace})
SWITCH = among(on=described("On"), off=described("Off"))
