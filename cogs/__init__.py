"""One package for each game and each feature. The cogs in its `cog` module join the bot."""

from pkgutil import iter_modules

from engines.catalog import GAMES, package_name

GAME_PACKAGES = tuple(f"cogs.{package_name(game_id)}" for game_id in GAMES)
_FOUND = (module.name for module in iter_modules(__path__, "cogs."))
PACKAGES = tuple(dict.fromkeys((*GAME_PACKAGES, *_FOUND)))
