"""The picture of the board. A group is one shape, and a square has a pip for each level."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bot.drawing.canvas import Canvas
from bot.drawing.lettering import Size
from bot.drawing.palette import Ink, Paint
from bot.drawing.sprite import Sprite
from bot.gamekit.picture_parts import latest
from cogs.gunkimono import art
from engines.gunkimono import squares as sq
from engines.gunkimono.computer import hold
from engines.gunkimono.field import Field
from engines.gunkimono.moves import Place

HEIGHT = 688

_GUTTER, _WIDTH = 40, 560
_LARGE = 3  # squares, for a group to stand out
_GAP, _RIM = 3, 7
_MOST_PIPS = 5


class Overlay(NamedTuple):
    """What a choice draws over the board."""

    ghosts: Mapping[str, Place] = MappingProxyType({})  # tiles that could lie there, by letter
    dots: Collection[sq.Square] = ()


class Castle(NamedTuple):
    square: sq.Square
    sprite: Sprite
    yours: bool


@lru_cache(maxsize=8)  # every step of a turn shows the board as it was, or with the new tile
def board_image(
    printed: tuple[str, ...], field: Field, castles: tuple[Castle, ...], *, honor: bool
) -> Canvas:
    """Draw the board. With `honor`, a large group says how many icons it shows."""
    layout, canvas = Layout(printed), Canvas(HEIGHT, art.CLOTH)
    for column in range(len(printed[0])):
        canvas.text(
            sq.COLUMNS[column], layout.centre(column)[0], 18, Size.LABEL, Ink.MIST, "centre"
        )
    for row in range(len(printed)):
        y = layout.centre(row * sq.STRIDE)[1]
        canvas.text(str(row + 1), 20, y, Size.LABEL, Ink.MIST, "centre")
    for group in field.groups():
        yours = any(castle.yours and group >> castle.square & 1 for castle in castles)
        layout.draw_group(canvas, field, group, yours=yours, honor=honor)
    for square, sprite, _ in castles:
        canvas.put(sprite, *layout.centre(square))
    return canvas


class Layout:
    """Where a board's squares lie on a canvas, and the drawing of what lies on them."""

    def __init__(self, printed: tuple[str, ...]) -> None:
        self.side = min(80, _WIDTH // len(printed[0]), (HEIGHT - _GUTTER - 8) // len(printed))

    def centre(self, square: sq.Square) -> tuple[int, int]:
        row, column = divmod(square, sq.STRIDE)
        return (
            _GUTTER + column * self.side + self.side // 2,
            _GUTTER + row * self.side + self.side // 2,
        )

    def draw_group(
        self, canvas: Canvas, field: Field, group: sq.Squares, *, yours: bool, honor: bool
    ) -> None:
        free = sorted(sq.each(group & ~field.fortified), key=lambda s: hold(s, group), reverse=True)
        troop, large = field.troop_at(next(sq.each(group))), group.bit_count() >= _LARGE
        colour, ink = art.ground(troop, large=large)
        if yours:
            self._fill(canvas, group, Ink.RED, _GAP)
        self._fill(canvas, group, colour, _GAP + _RIM * yours)
        icons = field.icons_in(group) if honor and large else 0
        for number, square in enumerate(free):
            (x, y), height = self.centre(square), field.height_at(square)
            if number == 1 and icons:
                canvas.put(art.honor(icons, ink), x, y - 10)
            elif number == 0:
                size = self.side * (5 if large else 4) // 8
                canvas.put(art.symbol(troop, size, large=large), x, y - 8 * bool(height))
            y += self.side // 2 - 18
            if height > _MOST_PIPS:
                canvas.text(str(height), x, y, Size.LABEL, ink, "centre")
            for pip in range(height if height <= _MOST_PIPS else 0):
                left = x - height * 7 + pip * 14 + 2
                canvas.fill((left, y - 4, left + 10, y + 8), ink)

    def lay_over(self, canvas: Canvas, overlay: Overlay) -> None:
        for letter, place in overlay.ghosts.items():
            xs, ys = zip(*map(self.centre, place.squares), strict=True)
            for ink, reach in ((Ink.SUMI, self.side // 2), (Ink.PAPER, self.side // 2 - 5)):
                canvas.panel(
                    (min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach), ink
                )
            for (troop, _), x, y in zip(place.tile, xs, ys, strict=True):
                canvas.put(art.square(troop, self.side - 20), x, y)
            if letter:
                canvas.put(art.badge(letter, 58), sum(xs) // len(xs), sum(ys) // len(ys))
        for square in overlay.dots:
            x, y = self.centre(square)
            canvas.put(art.badge("", 30), x - self.side // 2 + 18, y - self.side // 2 + 18)

    def mark_last(self, canvas: Canvas, last: Place) -> None:
        xs, ys = zip(*map(self.centre, last.squares), strict=True)
        size = max(xs) - min(xs) + self.side - 10, max(ys) - min(ys) + self.side - 10
        latest(canvas, sum(xs) // len(xs), sum(ys) // len(ys), *size)

    def _fill(self, canvas: Canvas, squares: sq.Squares, paint: Paint, inset: int) -> None:
        """Paint these squares as one shape, which stops `inset` px short of its outer edge."""
        reach = self.side // 2 - inset
        east, south = (squares & sq.shifted(squares, -step) for step in (sq.EAST, sq.SOUTH))
        blocks = east & sq.shifted(east, -sq.SOUTH)
        for firsts, across, down in ((squares, 0, 0), (east, 1, 0), (south, 0, 1), (blocks, 1, 1)):
            for x, y in map(self.centre, sq.each(firsts)):
                right, bottom = x + across * self.side + reach, y + down * self.side + reach
                canvas.fill((x - reach, y - reach, right, bottom), paint)
