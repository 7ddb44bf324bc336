"""Sprites, and the sketches from which they are made."""

import math
import zlib
from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw

from bot.drawing.lettering import Face, face_for, font
from bot.drawing.palette import RGB, Paint, rgb

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_SCALE = 3


class Sprite:
    """A finished drawing that can be put on a canvas.

    Canvases cache a sprite's pixels by its identity, so a function that makes sprites must cache
    them too. The original is seldom read again, and is kept compressed.
    """

    def __init__(self, image: Image.Image) -> None:
        self.width = image.width
        self._shape = image.mode, image.size
        self._pixels = zlib.compress(image.tobytes(), 1)

    @property
    def image(self) -> Image.Image:
        return Image.frombytes(*self._shape, zlib.decompress(self._pixels))


def around(centre: Point, radius: float, count: int, turn: float = 0) -> Iterator[Point]:
    """Yield evenly spaced points on a circle, starting `turn` spaces clockwise from the top."""
    for step in range(count):
        angle = math.tau * (step + turn) / count
        yield centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


class Sketch:
    """A sprite that is being drawn. It is oversampled, so that its edges come out smooth."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.centre: Point = (width / 2, height / 2)
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def inset(self, margin: float) -> Box:
        return margin, margin, self.width - margin, self.height - margin

    def box(self, box: Box, paint: Paint, radius: float = 0, stroke: float = 0) -> None:
        """Draw a filled rectangle, or only its outline if `stroke` is given."""
        left, top, right, bottom = (round(edge * _SCALE) for edge in box)
        corners = left, top, right - 1, bottom - 1
        self._draw.rounded_rectangle(corners, round(radius * _SCALE), *_style(paint, stroke))

    def disc(self, centre: Point, radius: float, paint: Paint, stroke: float = 0) -> None:
        x, y = centre
        corners = _scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(corners, *_style(paint, stroke))

    def shape(self, corners: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon(_scaled(corners), fill=rgb(paint))

    def line(self, points: Iterable[Point], paint: Paint, stroke: float) -> None:
        path = list(points)
        self._draw.line(_scaled(path), rgb(paint), round(stroke * _SCALE))
        for point in path:
            self.disc(point, stroke / 2, paint)

    def text(self, text: str, centre: Point, size: int, paint: Paint, face: Face) -> None:
        """Write text so that its capitals and digits are centred on the point."""
        lettering = font(face_for(text, face), size * _SCALE)
        baseline = centre[1] * _SCALE - lettering.getbbox("8", anchor="ls")[1] / 2
        self._draw.text((centre[0] * _SCALE, baseline), text, rgb(paint), lettering, "ms")

    def sprite(self) -> Sprite:
        return Sprite(self._image.reduce(_SCALE))


def _style(paint: Paint, stroke: float) -> tuple[RGB | None, RGB | None, int]:
    """Return Pillow's fill, outline and width for a solid figure, or an outline of this stroke."""
    return (None, rgb(paint), round(stroke * _SCALE)) if stroke else (rgb(paint), None, 0)


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
