"""One package for each game, and the general commands. Each has a `setup(bot)`."""

from engines.catalog import GAMES

GAME_PACKAGES = tuple(f"cogs.{game_id.replace('-', '_')}" for game_id in GAMES)
