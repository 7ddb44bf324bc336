"""Preparing the processes of `kamon run`. The drawing one is 20 MB smaller without discord.py."""

import gc
from importlib import import_module

from cogs import GAME_PACKAGES


def prepare_to_draw() -> None:
    for name in ("bot.screens.hand", *(f"{package}.presenter" for package in GAME_PACKAGES)):
        import_module(name)
    calm_the_collector()


def calm_the_collector() -> None:
    """For the process as a whole, which is why `create_bot` does not do it."""
    # A collection stops every click. So a full one is to be rare and to skip what was imported,
    # and the others are to be short. Much shorter ones would leave more for a full one to find.
    gc.freeze()
    gc.set_threshold(2000, 6, 60)
