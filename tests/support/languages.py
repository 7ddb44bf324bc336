"""A pseudo-language, and finding the words that a message or a picture shows."""

import re
import sys
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bot.drawing.canvas import MARGIN, WIDTH, Canvas
from bot.drawing.lettering import Face, Size, face_for, font
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sketch
from bot.messages import language
from bot.messages.blocks import Buttons, Menu, Picker, Picture, Post
from cogs.general import zones
from engines.catalog import GAMES
from tests.support.screens import presenter_of, without_drawing

PSEUDO = "ru"  # so that Babel's own words are Cyrillic too, and there are three plural forms

_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ",
)
_NOT_WORDS = r"\{\w+\}|`[^`]*`|<[@#t][^>]*>|https://\S+|[0-9a-f]{64}|UTC"
_PROPER_NAMES = (
    "Kamon|^[A-Z][a-z]$|Crane|Pine|Wave|Plum|Maple|Heron|Fern|English|Deutsch|Asia/Tokyo"
)


def _disguised(english):
    pieces = re.split(f"({_NOT_WORDS})", english)
    return "".join(piece if n % 2 else piece.translate(_CYRILLIC) for n, piece in enumerate(pieces))


def write_pseudo_language(template, folder):
    catalogue = Catalog(PSEUDO, fuzzy=False)
    for message in filter(lambda message: message.id, template):
        forms = (message.id[1],) * 3 if message.pluralizable else message.id
        words = tuple(map(_disguised, forms)) if message.pluralizable else _disguised(forms)
        catalogue.add(message.id, words, context=message.context)
    (path := folder / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    with (path / "kamon.mo").open("wb") as file:
        write_mo(file, catalogue)


@contextmanager
def languages_in(folder):
    def forget():
        language.codes.cache_clear()
        language.language.cache_clear()
        zones._places.cache_clear()

    forget()
    try:
        with patch.object(language, "LOCALES", folder):
            yield
    finally:
        forget()


def untranslated(texts, names):
    """Those with a Latin word that is no name. Single letters are squares, and the card X."""
    titles = (presenter_of(game_id).title for game_id in GAMES)
    known = re.compile("|".join((_NOT_WORDS, _PROPER_NAMES, *map(re.escape, (*titles, *names)))))
    bare = ((text, known.sub("", text.replace("\\", ""))) for text in set(texts))
    return sorted(text for text, rest in bare if re.search(r"[A-Za-z]{2}(?!\w*…)", rest))


def words_of(message):
    is_post = isinstance(message, Post)
    for block in (message.text, message.picture, *message.controls) if is_post else message.blocks:
        match block:
            case str():
                yield from block.splitlines()
            case Picture():
                yield from (block.alt, *block.text.splitlines())
            case Buttons(buttons):
                yield from (button.label for button in buttons)
            case Menu(placeholder, choices):
                yield placeholder
                yield from (words for c in choices for words in (c.label, c.description))
            case Picker():
                yield block.placeholder


class _Box(NamedTuple):
    text: str
    left: float
    right: float
    y: int
    size: int


@cache
def _length(text, face, size):
    return font(face_for(text, face), size).getlength(text)


class Lettering:
    """All that is written into pictures, and where it does not fit."""

    def __init__(self):
        self.texts, self.clipped, self.collisions = set(), set(), set()

    def on_canvas(
        self,
        canvas,
        text,
        x,
        y,
        size=Size.BODY,
        ink=Ink.PAPER,
        align="left",
        face=Face.SANS,
        width=WIDTH - 2 * MARGIN,
    ):
        self.texts.add(text)
        wanted = _length(text, face, size)
        used = min(wanted, width)
        left = x - used * {"left": 0, "centre": 0.5, "right": 1}[align]
        if wanted > width or left < 0 or left + used > WIDTH:
            self.clipped.add(text)
        earlier = vars(canvas).setdefault("boxes", [])
        for box in earlier:
            beside = box.left < left + used + 6 and left < box.right + 6
            if beside and abs(box.y - y) < 0.35 * (box.size + size) and box.text != text:
                self.collisions.add((box.text, text))
        earlier.append(_Box(text, left, left + used, y, size))
        return round(used)

    def on_sketch(self, sketch, text, centre, size, paint, face):
        self.texts.add(text)
        if font(face_for(text, face), size).getlength(text) > sketch.width:
            self.clipped.add(text)


@contextmanager
def watched_lettering(game=None):
    """Given a game, the other games keep the pictures that they have cached."""
    seen = Lettering()
    with (
        without_drawing(),
        patch.object(Canvas, "text", lambda on, *a, **k: seen.on_canvas(on, *a, **k)),  # noqa: PLW0108
        patch.object(Sketch, "text", lambda on, *a: seen.on_sketch(on, *a)),  # noqa: PLW0108
    ):
        _forget_pictures(game)
        try:
            yield seen
        finally:
            _forget_pictures(game)


def _forget_pictures(game):
    spared = tuple(f"cogs.{n.replace('-', '_')}." for n in GAMES if game and n != game.id)
    for name, module in list(sys.modules.items()):
        if name.startswith(("cogs.", "bot.gamekit.")) and not name.startswith(spared):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
