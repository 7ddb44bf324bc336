"""The colours that all games share, and the palette that a tablecloth makes of them."""

from enum import Enum
from functools import cache

from PIL import Image

RGB = tuple[int, int, int]


class Ink(Enum):
    """The shared colours. Each channel is a multiple of 4, as Pillow matches no finer than that."""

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


Paint = Ink | RGB


def rgb(paint: Paint) -> RGB:
    return paint.value if isinstance(paint, Ink) else paint


def mix(one: Paint, other: Paint, share: float) -> RGB:
    """Return the colour that lies `share` of the way from `one` to `other`."""
    pairs = zip(rgb(one), rgb(other), strict=True)
    red, green, blue = (round(a + (b - a) * share) & ~3 for a, b in pairs)
    return red, green, blue


class Palette:
    """The shared inks, one tablecloth's two shades, and the blends that smooth edges need.

    Every picture has the palette of its own tablecloth, so more games use up no more colours.
    """

    def __init__(self, dark: RGB, light: RGB) -> None:
        inks = (*map(rgb, Ink), dark, light)
        blends = (
            mix(ink, other, step / (steps + 1))
            for ink in inks
            for other, steps in ((Ink.PAPER, 4), (Ink.SUMI, 3), (Ink.GOLD, 2), (light, 3))
            for step in range(1, steps + 1)
        )
        self.colours = tuple(dict.fromkeys((*inks, *blends)))
        self.channels = bytes(channel for colour in self.colours for channel in colour)
        self._indices: dict[Paint, int] = {colour: n for n, colour in enumerate(self.colours)}
        self._indices |= {ink: self._indices[rgb(ink)] for ink in Ink}
        self._swatch = Image.new("P", (1, 1))
        self._swatch.putpalette(self.channels)

    def index(self, paint: Paint) -> int:
        """Return the index of this colour, or of the nearest one that the palette has."""
        if paint in self._indices:
            return self._indices[paint]
        return self.indexed(Image.new("RGB", (1, 1), rgb(paint))).tobytes()[0]

    def indexed(self, image: Image.Image) -> Image.Image:
        """Convert an RGB image to a greyscale one whose values are indices into the palette."""
        nearest = image.quantize(palette=self._swatch, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, nearest.tobytes())


@cache
def palette_for(dark: RGB, light: RGB) -> Palette:
    return Palette(dark, light)
