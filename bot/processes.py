"""Preparing the processes of `kamon run`. The drawing one is 20 MB smaller without discord.py."""

import gc
import os
from importlib import import_module

from cogs import GAME_PACKAGES


def prepare_to_draw() -> None:
    # Memory that held a large sketch in one block would not be given back.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "256k")
    for name in ("bot.screens.hand", *(f"{package}.presenter" for package in GAME_PACKAGES)):
        import_module(name)
    tune_garbage_collector()


def tune_garbage_collector() -> None:
    """Shorten the collector's pauses. This affects the whole process, so `create_bot` does not."""
    # A collection stops every click. So a full one is to be rare and to skip what was imported,
    # and the others are to be short. Much shorter ones would leave more for a full one to find.
    gc.freeze()
    gc.set_threshold(2000, 6, 60)
