"""The canvas on which sprites and text are put together into a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import accumulate
from typing import Any, Literal

from PIL import Image, ImageDraw

from bot.drawing import png
from bot.drawing.lettering import Face, Size, face_for, font, shortened
from bot.drawing.palette import RGB, Ink, Paint, Palette, palette_for, rgb
from bot.drawing.sprite import Sketch, Sprite
from bot.messages.blocks import Picture, sentences

WIDTH = 750
MARGIN = 24
MIDDLE = WIDTH // 2
RIGHT = WIDTH - MARGIN

Align = Literal["left", "centre", "right"]
Stamp = tuple[Image.Image, Image.Image]  # pixels as indices into a palette, and their mask

_SOLID = [0, *[255] * 255]
_SMALLEST = Size.LABEL - 3


@dataclass(frozen=True)
class Cloth:
    """A game's tablecloth, which is the background of all its pictures."""

    dark: RGB
    light: RGB
    pattern: Callable[[int], Sketch]  # draws a strip of the given height, as wide as a picture


class Canvas:
    def __init__(self, height: int, cloth: Cloth) -> None:
        self.cloth, self.height = cloth, height
        self._palette = palette_for(cloth.dark, cloth.light)
        self._image = Image.new("L", (WIDTH, height), self._palette.index(cloth.dark))
        self._draw = ImageDraw.Draw(self._image)
        self._pixels: Any = self._image.load()

    def panel(
        self, box: tuple[int, int, int, int], ink: Paint, rim: Paint | None = None, radius: int = 18
    ) -> None:
        left, top, right, bottom = box
        outline = self._palette.index(rim) if rim else None
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius, self._palette.index(ink), outline, 5
        )

    def fill(self, box: tuple[int, int, int, int], ink: Paint) -> None:
        self._image.paste(self._palette.index(ink), box)

    def line(self, points: Sequence[tuple[int, int]], ink: Paint, width: int) -> None:
        self._draw.line(points, self._palette.index(ink), width, joint="curve")

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        """Centre a sprite here. Its edges blend into the colour that is now at this point."""
        image, mask = _flattened(sprite, self._palette, self._background_at(x, y))
        self._image.paste(image, (x - image.width // 2, y - image.height // 2), mask)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        size: int = Size.BODY,
        ink: Paint = Ink.PAPER,
        align: Align = "left",
        face: Face = Face.SANS,
        width: int = WIDTH - 2 * MARGIN,
    ) -> int:
        """Write one line with its middle at height `y`, and return how wide it came out."""
        face = face_for(text, face)
        text = shortened(text, face, size, width)
        image, mask = _rendered_text(
            text, face, size, ink, self._palette, self._background_at(x, y)
        )
        left = x - {"left": 0, "centre": image.width // 2, "right": image.width}[align]
        self._image.paste(image, (left, y - image.height // 2), mask)
        return image.width

    def sentence(
        self, text: str, x: int, y: int, size: int, ink: Paint, align: Align, face: Face, width: int
    ) -> None:
        """Write a line in smaller letters if it would not fit, down to those of a label."""
        length = font(face_for(text, face), size).getlength(text)
        fitting = max(_SMALLEST, min(size, int(size * width / max(1, length)) // 3 * 3))
        self.text(text, x, y, fitting, ink, align, face, width)

    def paste(self, picture: Picture, top: int) -> None:
        """Copy in a picture that was drawn on the same cloth."""
        source = Image.open(BytesIO(picture.png))
        self._image.paste(Image.frombytes("L", source.size, source.tobytes()), (0, top))

    def copy(self, height: int) -> "Canvas":
        """Return a copy of this height, extended or cropped at the bottom."""
        other = Canvas(height, self.cloth)
        other._image.paste(self._image)
        return other

    def picture(self, alt: str) -> Picture:
        encoded = png.encoded(self._image, self._palette.channels)
        return Picture(encoded, alt, self._image.height / WIDTH)

    def _background_at(self, x: int, y: int) -> int:
        return int(self._pixels[min(x, WIDTH - 1), min(y, self.height - 1)])


def stacked(cloth: Cloth, pictures: Sequence[Picture]) -> Picture:
    """Join pictures from top to bottom, since a classic message can show only one."""
    if len(pictures) == 1:
        return pictures[0]
    heights = [round(picture.aspect * WIDTH) for picture in pictures]
    canvas = Canvas(sum(heights), cloth)
    for picture, top in zip(pictures, accumulate(heights, initial=0), strict=False):
        canvas.paste(picture, top)
    return canvas.picture(sentences(*(picture.alt for picture in pictures)))


@lru_cache(maxsize=768)
def _flattened(sprite: Sprite, palette: Palette, background: int) -> Stamp:
    image = sprite.image
    return _blended(palette, background, image, image.getchannel("A"))


@lru_cache(maxsize=512)
def _rendered_text(
    text: str, face: Face, size: int, ink: Paint, palette: Palette, background: int
) -> Stamp:
    lettering, height = font(face, size), size * 3 // 2
    alpha = Image.new("L", (round(lettering.getlength(text)) + 2, height))
    baseline = (height - lettering.getbbox("8", anchor="ls")[1]) // 2
    ImageDraw.Draw(alpha).text((1, baseline), text, 255, lettering, "ls")
    return _blended(palette, background, Image.new("RGB", alpha.size, rgb(ink)), alpha)


def _blended(palette: Palette, background: int, image: Image.Image, alpha: Image.Image) -> Stamp:
    flat = Image.new("RGB", image.size, palette.colours[background])
    flat.paste(image, mask=alpha)
    return palette.indexed(flat), alpha.point(_SOLID, "1")
