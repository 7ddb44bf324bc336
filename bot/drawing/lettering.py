"""Fonts, the type scale, and text that the fonts can draw."""

import unicodedata
from enum import Enum, IntEnum
from functools import cache, lru_cache
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import noto_cjk_sans_jp_bold
from PIL import ImageFont


class Face(Enum):
    SANS = Path(font_source_sans_pro.font_directory, "SourceSansPro-Bold.ttf")
    SERIF = Path(font_source_serif_pro.font_directory, "SourceSerifPro-Black.ttf")
    CJK = Path(str(noto_cjk_sans_jp_bold.FONT_PATH))  # 17 MB, so opened only for text that needs it


class Size(IntEnum):
    """Font sizes in px. A phone shows a picture's text at a third of its size."""

    LABEL = 33
    BODY = 42
    TITLE = 54
    FIGURE = 78
    HUGE = 108


@cache
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.value, size, layout_engine=ImageFont.Layout.BASIC)


def face_for(text: str, wanted: Face) -> Face:
    return wanted if all(_has_glyph(Face.SANS, character) for character in text) else Face.CJK


@lru_cache(maxsize=2048)
def shortened(text: str, face: Face, size: int, width: int) -> str:
    measure = font(face, size).getlength
    if measure(text) <= width:
        return text
    while text and measure(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=2048)
def drawable(name: str) -> str | None:
    """Strip the symbols that the fonts lack from a name. Return None if they lack a letter."""
    kept = ""
    for character in unicodedata.normalize("NFKC", name):
        if _has_glyph(Face.SANS, character) or (
            character.isalnum() and _has_glyph(Face.CJK, character)
        ):
            kept += character
        elif character.isalnum():
            return None
    return " ".join(kept.split()) or None


@lru_cache(maxsize=2048)
def appearance(text: str, width: int) -> int:
    """Hash how a text looks at this width, so that a Latin and a Cyrillic A come out equal."""
    face = face_for(text, Face.SANS)
    return hash(bytes(font(face, Size.BODY).getmask(shortened(text, face, Size.BODY, width))))


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, character: str) -> bool:
    if character.isascii() or unicodedata.category(character)[0] in "CM":
        return character.isascii() and character.isprintable()
    lettering = font(face, Size.LABEL)
    marks = bytes(lettering.getmask(character))
    return any(marks) and marks != bytes(lettering.getmask("\uffff"))
