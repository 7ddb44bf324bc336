"""Symbols in two colours, drawn in coordinates from -1 to 1."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from bot.drawing.palette import Paint
from bot.drawing.sprite import Point, Sketch

_CURVE_STEPS = 16


def curve(*controls: Point) -> list[Point]:
    """Return points along the Bézier curve that has these control points."""

    def at(share: float) -> Point:
        points = list(controls)
        while len(points) > 1:
            points = [
                (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
                for a, b in pairwise(points)
            ]
        return points[0]

    return [at(step / _CURVE_STEPS) for step in range(_CURVE_STEPS + 1)]


@dataclass(frozen=True)
class Emblem:
    """A round area of a sketch to draw a symbol in. A `cut` mark takes the colour `ground`."""

    sketch: Sketch
    centre: Point
    radius: float
    ink: Paint
    ground: Paint

    def shape(self, *corners: Point, cut: bool = False) -> None:
        self.sketch.shape(map(self._place, corners), self._paint(cut))

    def disc(self, centre: Point, radius: float, *, cut: bool = False) -> None:
        self.sketch.disc(self._place(centre), radius * self.radius, self._paint(cut))

    def line(self, points: Iterable[Point], stroke: float, *, cut: bool = False) -> None:
        self.sketch.line(map(self._place, points), self._paint(cut), stroke * self.radius)

    def _place(self, point: Point) -> Point:
        return self.centre[0] + point[0] * self.radius, self.centre[1] + point[1] * self.radius

    def _paint(self, cut: bool) -> Paint:
        return self.ground if cut else self.ink
