"""Elements' cards, their symbols and the tablecloth."""

from collections.abc import Callable
from functools import cache

from bot.drawing.canvas import WIDTH, Cloth
from bot.drawing.emblem import Emblem, curve
from bot.drawing.lettering import Face
from bot.drawing.palette import Ink, mix
from bot.drawing.sprite import Sketch, Sprite
from bot.gamekit.picture_parts import blank_card

FOREST = (16, 44, 44)
PINE = (32, 76, 72)
_INKS = {1: Ink.GREEN, 2: Ink.RED, 3: Ink.BRONZE, 4: Ink.SLATE, 5: Ink.BLUE, 6: Ink.SUMI}


def _rings(height: int) -> Sketch:
    """Draw shippo, the traditional pattern of overlapping circles."""
    sketch = Sketch(WIDTH, height)
    sketch.box(sketch.inset(0), PINE)
    for row, y in enumerate(range(0, height + 48, 32)):
        for x in range(row % 2 * 32, WIDTH + 64, 64):
            sketch.disc((x, y), 33, mix(PINE, Ink.SUMI, 0.5), stroke=3)
    return sketch


CLOTH = Cloth(FOREST, PINE, _rings)


def _wood(emblem: Emblem) -> None:
    tip, stalk = (0.75, -0.9), (-0.55, 0.6)
    emblem.shape(*curve(stalk, (-1.1, -0.7), tip), *curve(tip, (0.9, 0.85), stalk))
    emblem.line([(-0.45, 0.48), (0.35, -0.45)], 0.11, cut=True)
    emblem.line([(-0.8, 0.9), stalk], 0.14)


def _fire(emblem: Emblem) -> None:
    tip, base = (0.05, -1.0), (0.0, 0.95)
    emblem.shape(
        *curve(base, (-1.2, 0.8), (-0.55, -0.35)),
        *curve((-0.55, -0.35), (-0.45, -0.05), (-0.3, -0.05)),
        *curve((-0.3, -0.05), (-0.35, -0.6), tip),
        *curve(tip, (0.1, -0.5), (0.55, -0.1)),
        *curve((0.55, -0.1), (1.1, 0.8), base),
    )
    emblem.shape(
        *curve((0, 0.75), (-0.6, 0.6), (0.03, 0.1)),
        *curve((0.03, 0.1), (0.55, 0.65), (0, 0.75)),
        cut=True,
    )


def _earth(emblem: Emblem) -> None:
    emblem.shape((-1, 0.7), (-0.25, -0.8), (0.22, 0.1), (0.48, -0.3), (1, 0.7))
    emblem.line(
        [(-0.55, -0.1), (-0.38, 0.05), (-0.24, -0.12), (-0.08, 0.05), (0.06, -0.1)], 0.1, cut=True
    )


def _metal(emblem: Emblem) -> None:
    emblem.disc((0, 0), 0.88)
    emblem.disc((0, 0), 0.72, cut=True)
    emblem.disc((0, 0), 0.63)
    emblem.shape((-0.26, -0.26), (0.26, -0.26), (0.26, 0.26), (-0.26, 0.26), cut=True)


def _water(emblem: Emblem) -> None:
    emblem.disc((0, 0.3), 0.64)
    emblem.shape((0, -1), (0.56, -0.01), (-0.56, -0.01))
    emblem.line(curve((-0.38, 0.28), (-0.36, 0.64), (0, 0.68)), 0.11, cut=True)


def _yin_yang(emblem: Emblem) -> None:
    emblem.disc((0, 0), 0.9)
    emblem.shape(
        *curve((0, -0.82), (0.44, -0.82), (0.82, -0.44), (0.82, 0)),
        *curve((0.82, 0), (0.82, 0.44), (0.44, 0.82), (0, 0.82)),
        cut=True,
    )
    emblem.disc((0, -0.41), 0.41)
    emblem.disc((0, 0.41), 0.41, cut=True)
    emblem.disc((0, -0.41), 0.13, cut=True)
    emblem.disc((0, 0.41), 0.13)


_SYMBOLS: dict[int, Callable[[Emblem], None]] = dict(
    enumerate((_wood, _fire, _earth, _metal, _water, _yin_yang), 1)
)


@cache
def card(value: int, width: int, *, covered: bool = False) -> Sprite:
    """Draw a card. A `covered` one has its number and symbol at the left, to show in a fan."""
    sketch, ink = blank_card(width, _INKS[value], Ink.PAPER), _INKS[value]
    sketch.box(sketch.inset(0), Ink.PAPER, width / 9, stroke=max(2, width / 30))
    x, scale = (width * 0.24, 0.66) if covered else (width / 2, 1 if width > 80 else 1.15)
    sketch.text(
        str(value),
        (x, sketch.height * 0.27),
        round(width * 0.62 * scale**0.5),
        Ink.PAPER,
        Face.SERIF,
    )
    _SYMBOLS[value](Emblem(sketch, (x, sketch.height * 0.7), width * 0.28 * scale, Ink.PAPER, ink))
    return sketch.sprite()
