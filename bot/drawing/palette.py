"""The colours of every game."""

from enum import Enum
from functools import cache

from PIL import Image

RGB = tuple[int, int, int]


class Ink(Enum):
    """Channels are multiples of 4, the precision at which Pillow matches colours to a palette."""

    SUMI = (28, 28, 36)
    PAPER = (248, 240, 220)
    LINEN = (224, 208, 176)
    MIST = (176, 184, 200)
    GOLD = (236, 188, 84)
    BRONZE = (156, 112, 40)
    RED = (200, 60, 44)
    BLUE = (48, 100, 176)
    GREEN = (44, 128, 88)
    ORANGE = (228, 124, 48)
    BROWN = (116, 76, 52)
    SLATE = (96, 108, 128)
    SKY = (120, 176, 240)
    MINT = (120, 208, 160)
    # Each game has a tablecloth, in a dark and a lighter shade.
    NIGHT = (20, 28, 56)
    INDIGO = (40, 56, 96)
    FOREST = (16, 44, 44)
    PINE = (32, 76, 72)
    AUBERGINE = (48, 24, 52)
    PLUM = (84, 44, 88)
    SOOT = (36, 32, 28)
    EARTH = (68, 60, 52)

    @property
    def rgb(self) -> RGB:
        return self.value

    @property
    def index(self) -> int:
        return _INDEX[self]


_INDEX = {ink: index for index, ink in enumerate(Ink)}
_BLENDS = ((Ink.PAPER, 4), (Ink.SUMI, 3), (Ink.GOLD, 2), (Ink.INDIGO, 1))


def mix(one: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) & ~3 for a, b in zip(one, other, strict=True))
    return red, green, blue


@cache
def colours() -> tuple[RGB, ...]:
    """The inks, then the blends between them that smooth edges need."""
    blends = (
        mix(ink.rgb, other.rgb, step / (steps + 1))
        for ink in Ink
        for other, steps in _BLENDS
        for step in range(1, steps + 1)
    )
    return tuple(dict.fromkeys((*(ink.rgb for ink in Ink), *blends)))


@cache
def channels() -> bytes:
    return bytes(channel for colour in colours() for channel in colour)


@cache
def _swatch() -> Image.Image:
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(channels())
    return swatch


def in_palette(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_swatch(), dither=Image.Dither.NONE)
