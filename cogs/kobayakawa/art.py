"""Kobayakawa's cards, coins and tablecloth."""

from functools import cache

from bot.drawing.canvas import WIDTH, Cloth
from bot.drawing.lettering import Face
from bot.drawing.palette import Ink, mix
from bot.drawing.sprite import Sketch, Sprite, around
from bot.gamekit.picture_parts import blank_card, blossom

NIGHT = (20, 28, 56)
INDIGO = (40, 56, 96)
_INKS = (Ink.BLUE, Ink.GREEN, Ink.RED)


def _waves(height: int) -> Sketch:
    """Draw seigaiha, the traditional pattern of overlapping waves."""
    sketch = Sketch(WIDTH, height)
    crest = mix(INDIGO, Ink.SUMI, 0.5)
    for row, y in enumerate(range(0, height + 48, 24)):
        for x in range(row % 2 * 48, WIDTH + 96, 96):
            for ring, radius in enumerate((48, 45, 35, 32, 22, 19)):
                sketch.disc((x, y), radius, INDIGO if ring % 2 else crest)
    return sketch


CLOTH = Cloth(NIGHT, INDIGO, _waves)


@cache
def card(value: int, width: int, *, kobayakawa: bool = False) -> Sprite:
    """Draw a card, whose crest has as many petals as its value. The Kobayakawa is gilded."""
    face, edge = (Ink.GOLD, Ink.BRONZE) if kobayakawa else (Ink.PAPER, Ink.LINEN)
    ink = Ink.SUMI if kobayakawa else _INKS[(value - 1) // 5]
    sketch = blank_card(width, face, edge)
    centre = (width / 2, sketch.height * 0.49)
    if width < 110:  # too small for a crest
        sketch.text(str(value), centre, round(width * 0.78), ink, Face.SERIF)
        return sketch.sprite()
    margin = width * 0.055
    sketch.box((margin, margin, width - margin, sketch.height - margin * 1.5), edge, margin, 2)
    for petal in around(centre, width * 0.335, value):
        sketch.disc(petal, width * 0.068, ink)
    sketch.disc(centre, width * 0.325, face)
    sketch.disc(centre, width * 0.305, ink)
    sketch.text(str(value), centre, round(width * 0.42), face, Face.SERIF)
    for y in (0.14, 0.84):
        blossom(sketch, (width / 2, sketch.height * y), width * 0.06, edge, face)
    return sketch.sprite()


@cache
def kamon(size: int) -> Sprite:
    sketch = Sketch(size, size)
    sketch.disc(sketch.centre, size / 2, Ink.BRONZE)
    sketch.disc(sketch.centre, size * 0.44, Ink.GOLD)
    blossom(sketch, sketch.centre, size * 0.32, Ink.BRONZE, Ink.GOLD)
    return sketch.sprite()


@cache
def pot(kamons: int) -> Sprite:
    """Draw a heap of coins, with their number on the top one."""
    sketch = Sketch(92, 66)
    for centre, radius in (((22, 42), 22), ((34, 22), 22), ((59, 33), 33)):
        sketch.disc(centre, radius, Ink.BRONZE)
        sketch.disc(centre, radius - 4, Ink.GOLD)
    sketch.text(f"+{kamons}", (58, 33), 40 if kamons < 10 else 32, Ink.SUMI, Face.SANS)
    return sketch.sprite()
