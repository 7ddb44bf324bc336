"""Krass Kariert's cards, hearts and chequered tablecloth."""

from functools import cache

from bot.drawing.canvas import WIDTH, Cloth
from bot.drawing.emblem import Emblem, curve
from bot.drawing.lettering import Face
from bot.drawing.palette import Ink, Paint, mix
from bot.drawing.sprite import Sketch, Sprite, around
from bot.gamekit.picture_parts import blank_card
from engines.krass_kariert.cards import DRAW, STOP, X
from engines.krass_kariert.events import Played

AUBERGINE = (48, 24, 52)
PLUM = (84, 44, 88)
_INKS: tuple[Paint, ...] = (Ink.RED, Ink.ORANGE, Ink.BRONZE, Ink.GREEN, Ink.BLUE, PLUM)


def _chequers(height: int) -> Sketch:
    sketch = Sketch(WIDTH, height)
    sketch.box(sketch.inset(0), PLUM)
    for row, y in enumerate(range(0, height, 32)):
        for x in range(row % 2 * 32, WIDTH, 64):
            sketch.box((x, y, x + 32, y + 32), mix(PLUM, Ink.SUMI, 0.25))
    return sketch


CLOTH = Cloth(AUBERGINE, PLUM, _chequers)


@cache
def card(value: int, width: int, named: int | None = None) -> Sprite:
    """Draw a card. For an X, `named` is the number that it was played as."""
    special = {X: Ink.GOLD, STOP: Ink.RED, DRAW: Ink.BLUE}.get(value)
    ink = Ink.BRONZE if value == X else Ink.PAPER if special else _INKS[(value - 1) // 2]
    sketch = blank_card(width, special or Ink.PAPER, Ink.LINEN)
    side, middle = width * 0.8 / 6, (width / 2, sketch.height * 0.485)
    for top in (width * 0.08, sketch.height - width * 0.11 - 2 * side):
        for column in range(6):
            x, y = width * 0.1 + column * side, top + column % 2 * side
            if width >= 60:  # on a smaller card, the number needs all the room
                sketch.box((x, y, x + side, y + side), ink)
    if value == STOP:
        sketch.shape(around(middle, width * 0.35, 8, turn=0.5), Ink.PAPER)
        Emblem(sketch, middle, width, Ink.RED, Ink.RED).line([(-0.17, 0), (0.17, 0)], 0.13)
    else:
        label = {X: str(named or "X"), DRAW: "+3"}.get(value, str(value))
        size = round(width * (0.72 if width >= 60 else 0.8))
        sketch.text(label, middle, size, Ink.PAPER if value == DRAW else Ink.SUMI, Face.SANS)
    return sketch.sprite()


def played(play: Played, width: int) -> list[Sprite]:
    cards = zip(play.cards, play.numbers, strict=True)
    return [card(value, width, number if value == X else None) for value, number in cards]


@cache
def gap_mark(letter: str, *, ringed: bool) -> Sprite:
    """Draw a pointer up into a gap, with the gap's letter beneath it."""
    sketch, ink = Sketch(40, 56), Ink.GOLD if ringed else Ink.MIST
    sketch.shape([(20, 0), (30, 15), (10, 15)], ink)
    if ringed:
        sketch.disc((20, 35), 20, ink)
    sketch.text(letter, (20, 35), 33, Ink.SUMI if ringed else Ink.PAPER, Face.SANS)
    return sketch.sprite()


@cache
def reserve_mark(value: int) -> Sprite:
    """Draw a pointer up into a gap, with the card that would go there beneath it."""
    sketch = Sketch(44, 76)
    sketch.shape([(22, 0), (36, 18), (8, 18)], Ink.GOLD)
    sketch.box((0, 16, 44, 76), Ink.GOLD, 6)
    image = sketch.sprite().image
    image.alpha_composite(card(value, 38).image, (3, 20))
    return Sprite(image)


def _heart(size: int, ink: Paint) -> Emblem:
    sketch = Sketch(size, size)
    half = [*curve((0, -0.45), (0.35, -1.3), (1.8, -0.45), (0, 0.9))]
    emblem = Emblem(sketch, sketch.centre, size / 2, ink, AUBERGINE)
    emblem.shape(*half, *((-x, y) for x, y in half[::-1]))
    return emblem


@cache
def heart(size: int = 42, *, alive: bool) -> Sprite:
    return _heart(size, mix(Ink.RED, Ink.PAPER, 0.2) if alive else Ink.SLATE).sketch.sprite()


@cache
def broken_heart(size: int) -> Sprite:
    emblem = _heart(size, Ink.MIST)
    emblem.line([(0, -0.55), (-0.2, -0.15), (0.18, 0.1), (-0.1, 0.45), (0, 0.95)], 0.16, cut=True)
    return emblem.sketch.sprite()
