"""How tall a message is on a phone 375 px wide, so that a screen can say only what fits.

The figures are those of SimCord's page, rounded up. A browser test holds the result.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import TypeVar

from bot.messages.blocks import (
    MENU_LIMIT,
    POST_LIMIT,
    Block,
    Button,
    Buttons,
    Menu,
    Picker,
    Picture,
    Post,
    Screen,
    length,
)

MessageT = TypeVar("MessageT", Screen, Post)

TALLEST = 660  # px, for a screen that is no game's own

_SCREEN_WIDTH, _POST_WIDTH = 250, 288
_SCREEN_FRAME, _POST_FRAME = 92, 40  # the author's line, and a screen's box and privacy note
_GAP = 8
_LINE, _SMALL_LINE, _LIST_LINE, _HEADING = 22, 18, 25, 26
_BUTTON, _BUTTON_PADDING, _MENU = 32, 24, 40
_NARROWEST_BUTTON = 60
_INDENT = 16  # of a quotation
_ROW_LIMIT = 5

_LINK = re.compile(r"\[([^]]*)\]\(\S+\)")
_HIDDEN = re.compile(r"\\(.)|\*+|`")
# A line of Japanese breaks after any character, except before one that may not begin a line.
_CJK = "\u3000-\u9fff\uff00-\uffef"
_UNBREAKABLE = re.compile(
    rf"([（「]?(?:[{_CJK}]|[^\s{_CJK}]+)[、。：！？）」ーっゃゅょッャュョ]*)(\s|$)?"
)
_FILLED_IN = {
    r"<@\d+>": "@Annabelle",
    r"<t:\d+:d>": "12/30/2026",
    r"<t:\d+:R>": "in 12 hours",
    r"<t:\d+:f>": "September 30, 2026 12:00 AM",
}


def height(message: Screen | Post) -> int:
    if isinstance(message, Post):
        blocks: Sequence[Block] = [message.text, message.picture or "", *message.controls]
        return _POST_FRAME + sum(_height(block, _POST_WIDTH) for block in blocks)
    return _SCREEN_FRAME + sum(_height(block, _SCREEN_WIDTH) for block in message.blocks)


def first_fitting(budget: int, candidates: Iterable[MessageT]) -> MessageT:
    """Return the first message that fits the height and Discord's limit, or else the last."""
    for message in candidates:
        too_long = isinstance(message, Post) and length(message.text) > POST_LIMIT
        if not too_long and height(message) <= budget:
            break
    return message


def button_lines(buttons: Sequence[Button]) -> list[list[Button]]:
    """Split buttons into the lines that they take on a private screen."""
    found: list[list[Button]] = []
    for button in buttons:
        if found and _rows(map(_button_width, [*found[-1], button]), _GAP, _SCREEN_WIDTH) == 1:
            found[-1].append(button)
        else:
            found.append([button])
    return found


def action_rows(buttons: Sequence[Button]) -> list[list[Button]]:
    """Split buttons into Discord's rows of up to five, where a phone would wrap them anyway."""
    rows: list[list[Button]] = []
    for line in button_lines(buttons):
        if rows and len(rows[-1]) + len(line) <= _ROW_LIMIT:
            rows[-1] += line
        else:
            rows.append(line)
    return rows


def _height(block: Block, width: int) -> int:
    match block:
        case str() if block:
            return sum(_line_height(line, width) for line in block.split("\n")) + _GAP
        case Picture():
            return ceil(block.aspect * width) + _GAP
        case Menu():
            return ceil(len(block.choices) / MENU_LIMIT) * (_MENU + _GAP)
        case Picker():
            return _MENU + _GAP
        case Buttons(buttons):
            rows = (_rows(map(_button_width, row), _GAP, width) for row in action_rows(buttons))
            return sum(rows) * (_BUTTON + _GAP)
    return 0


def _button_width(button: Button) -> float:
    return max(_NARROWEST_BUTTON, _width(button.label) * 14 / 16 + _BUTTON_PADDING)


@lru_cache(maxsize=1024)
def _line_height(line: str, width: int) -> int:
    if line.startswith("> "):
        return _line_height(line[2:], width - _INDENT)
    kind, _, rest = line.partition(" ")
    each, scale = {"-#": (_SMALL_LINE, 14 / 16), "###": (_HEADING, 1.06)}.get(kind, (_LINE, 1))
    each = _LIST_LINE if re.fullmatch(r"[0-9]+\.", kind) else each
    line = rest if kind in ("-#", "###") else line
    scale *= 1.04 if "**" in line else 1
    for pattern, sample in _FILLED_IN.items():
        line = re.sub(pattern, sample, line)
    gap = _width(" ") * scale
    pieces = _UNBREAKABLE.findall(_HIDDEN.sub(r"\1", _LINK.sub(r"\1", line)))
    return each * _rows(
        (_width(piece) * scale - gap * (not space) for piece, space in pieces), gap, width
    )


def _rows(widths: Iterable[float], gap: float, room: int) -> int:
    rows, used = 0, float(room)
    for width in widths:
        if used + gap + width <= room:
            used += gap + width
        else:
            rows, used = rows + ceil(width / room), width % room
    return rows


def _width(text: str) -> float:
    """Estimate a text's width at 16 px."""
    return sum(map(_advance, text))


@lru_cache(maxsize=1024)
def _advance(character: str) -> float:
    if character in " .,:;'!·ijl()":
        return 4.5
    if character in "-frtI":
        return 6.2
    if character in "mwMW@→…":
        return 15
    if unicodedata.east_asian_width(character) in "WF":
        return 20 if unicodedata.category(character) == "So" else 16.5  # emoji are wider
    return 11.2 if character.isupper() else 9.4
