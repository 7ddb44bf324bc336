"""Screens as plain data, with no bot around them."""

from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import product
from unittest.mock import patch

from bot.drawing.canvas import WIDTH, Canvas
from bot.gamekit.presenter import Presenter
from bot.messages.blocks import Buttons, Menu, Picture, Post
from bot.messages.language import codes, language
from cogs.gunkimono.battlefield import board_image
from engines.catalog import GAMES, package_name


@cache
def presenter_of(game_id):
    import_module(f"cogs.{package_name(game_id)}.presenter")
    return next(kind for kind in Presenter.__subclasses__() if kind.game_id == game_id)()


def controls_of(screen):
    blocks = screen.controls if isinstance(screen, Post) else screen.blocks
    buttons = [b for row in blocks if isinstance(row, Buttons) for b in row.buttons]
    choices = [c for menu in blocks if isinstance(menu, Menu) for c in menu.choices]
    return [button for button in buttons if button.enabled] + choices


def actions_of(screen):
    return [control.action for control in controls_of(screen)]


@contextmanager
def without_drawing():
    """Pictures keep their size and alt text. Drawing them would take most of the time."""

    def picture(canvas, alt):
        return Picture(b"", alt, canvas._image.height / WIDTH)

    for game_id, code in product(GAMES, codes()):
        presenter_of(game_id).speaking(language(code)).cover()  # it is cached for good
    marks = dict.fromkeys(("panel", "fill", "put", "text", "paste"), lambda *_, **__: 0)
    try:
        with patch.multiple(Canvas, picture=picture, **marks):
            yield
    finally:
        board_image.cache_clear()
