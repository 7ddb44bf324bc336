"""Fonts, the type scale, and text that the fonts can draw."""

import unicodedata
from enum import Enum, IntEnum
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
from PIL import ImageFont


class Face(Enum):
    SANS = Path(font_source_sans_pro.font_directory, "SourceSansPro-Bold.ttf")
    SERIF = Path(font_source_serif_pro.font_directory, "SourceSerifPro-Black.ttf")


class Size(IntEnum):
    """A phone shows these at a third of their size."""

    LABEL = 33
    BODY = 42
    TITLE = 54
    FIGURE = 78
    HUGE = 108


@cache
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.value, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def shortened(text: str, face: Face, size: int, width: int) -> str:
    measure = font(face, size).getlength
    if measure(text) <= width:
        return text
    while text and measure(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"


def drawable(name: str) -> str | None:
    """The name without ornaments that the font lacks, or None if it lacks a letter."""
    name = unicodedata.normalize("NFKC", name)
    if any(character.isalnum() and not _has_glyph(character) for character in name):
        return None
    return " ".join("".join(filter(_has_glyph, name)).split()) or None


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    sans = font(Face.SANS, Size.LABEL)
    return bytes(sans.getmask(character)) != bytes(sans.getmask("\uffff"))
