"""The choices that several slash commands offer."""

from discord.app_commands import Choice

from bot.screens.timing import pace_label
from data.records import Pace
from engines.catalog import GAMES


def named(*values: str) -> list[Choice[str]]:
    return [Choice(name=value.replace("-", " ").title(), value=str(value)) for value in values]


GAME_IDS = named(*GAMES)
LENGTHS = named("short", "full")
PACES = [Choice(name=pace_label(pace), value=str(pace)) for pace in Pace]
