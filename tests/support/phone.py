"""A rough guess at a message's height, which only chooses the screens that a browser measures."""

from math import ceil
from unicodedata import east_asian_width

from bot.messages.blocks import Buttons, Picture, Post

_WIDTH = 288


def from_the_picture(message):
    """Its blocks from its last picture on."""
    if isinstance(message, Post):
        return [message.picture or message.text, *message.controls]
    blocks = message.blocks
    return blocks[max((n for n, b in enumerate(blocks) if isinstance(b, Picture)), default=0) :]


def height(message):
    return sum(_height(block) + 8 for block in from_the_picture(message) if block)


def _height(block):
    match block:
        case str():
            return sum(22 * ceil(_width(line) / _WIDTH) for line in block.splitlines())
        case Picture():
            return block.aspect * _WIDTH
        case Buttons(buttons, per_row):
            rows, used = 0, 0
            for number, button in enumerate(buttons):
                width = max(60, _width(button.label) * 7 / 8 + 24) + 8
                if number % per_row == 0 or used + width > _WIDTH + 8:
                    rows, used = rows + 1, 0
                used += width
            return 40 * rows - 8
    return 40


def _width(text):
    return sum(16 if east_asian_width(c) in "WF" else 8.3 for c in text.replace("*", ""))
