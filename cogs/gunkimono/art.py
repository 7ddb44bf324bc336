"""Gunkimono's troops, tiles, strongholds and banners."""

from collections.abc import Callable
from functools import cache, lru_cache

from bot.drawing.canvas import WIDTH, Cloth
from bot.drawing.emblem import Emblem, curve
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink, mix
from bot.drawing.sprite import Sketch, Sprite, around
from engines.gunkimono.tiles import Tile, Troop

SOOT = (36, 32, 28)
EARTH = (68, 60, 52)
INKS = (Ink.BLUE, Ink.GREEN, Ink.GOLD, Ink.ORANGE, Ink.BROWN)


def _tortoiseshell(height: int) -> Sketch:
    """Draw kikko, the traditional pattern of hexagons on armour."""
    sketch = Sketch(WIDTH, height)
    sketch.box(sketch.inset(0), mix(EARTH, Ink.SUMI, 0.5))
    for row, y in enumerate(range(0, height + 48, 42)):
        for x in range(row % 2 * 24, WIDTH + 48, 48):
            sketch.shape(around((x, y), 25.5, 6), EARTH)
    return sketch


CLOTH = Cloth(SOOT, EARTH, _tortoiseshell)


def _shield(emblem: Emblem) -> None:
    emblem.shape(
        [
            (-0.7, -0.85),
            (0.7, -0.85),
            *curve((0.7, 0), (0.7, 0.65), (0, 1)),
            *curve((0, 1), (-0.7, 0.65), (-0.7, 0)),
        ]
    )
    for y in (-0.45, -0.1):
        emblem.line([(-0.42, y), (0.42, y)], 0.17, cut=True)


def _bow(emblem: Emblem) -> None:
    emblem.line(curve((-0.4, -0.92), (1.0, 0), (-0.4, 0.92)), 0.22)
    emblem.line([(-0.4, -0.92), (-0.4, 0.92)], 0.08)
    emblem.line([(-0.85, 0), (0.7, 0)], 0.14)
    emblem.shape([(1.05, 0), (0.55, -0.3), (0.55, 0.3)])


def _spears(emblem: Emblem) -> None:
    for side in (-1, 1):
        emblem.line([(-0.75 * side, 0.85), (0.5 * side, -0.5)], 0.17)
        emblem.shape(
            [(0.95 * side, -1), (0.3 * side, -0.72), (0.35 * side, -0.34), (0.73 * side, -0.32)]
        )


def _horse(emblem: Emblem) -> None:
    face = [
        (-0.45, 0.92),
        (0.0, 0.0),
        (-0.35, 0.1),
        (-0.62, 0.32),
        (-0.92, 0.02),
        (-0.3, -0.65),
        (-0.2, -1.0),
        (0.06, -0.74),
    ]
    emblem.shape([*face, *curve((0.06, -0.74), (0.95, -0.55), (0.82, 0.92))])
    emblem.disc((-0.22, -0.36), 0.1, cut=True)


def _helmet(emblem: Emblem) -> None:
    emblem.shape(
        [
            *curve((-0.58, 0.35), (-0.6, -0.5), (0.6, -0.5), (0.58, 0.35)),
            (1, 0.85),
            (0.35, 0.85),
            (0.3, 0.45),
            (-0.3, 0.45),
            (-0.35, 0.85),
            (-1, 0.85),
        ]
    )
    for side in (-1, 1):
        emblem.shape(
            [
                *curve((0, 0), (0.95 * side, -0.3), (0.62 * side, -1)),
                *curve((0.62 * side, -1), (0.5 * side, -0.4), (0, -0.3)),
            ]
        )
    emblem.disc((0, 0.02), 0.15, cut=True)


_SYMBOLS: tuple[Callable[[Emblem], None], ...] = (_shield, _bow, _spears, _horse, _helmet)


def _lettering(troop: Troop) -> Ink:
    return Ink.SUMI if troop in (Troop.SPEARMEN, Troop.CAVALRY) else Ink.PAPER


@lru_cache(maxsize=512)
def square(troop: Troop, size: int, icons: int = 0, height: int | None = None) -> Sprite:
    """Draw one square of a tile. At height 0 it is part of the printed board, dark and flat."""
    sketch, colour = Sketch(size, size), INKS[troop]
    if height == 0:
        ground = mix(colour, Ink.SUMI, 0.5)
        sketch.box(sketch.inset(2), ground, size / 16)
        ink = mix(colour, Ink.PAPER, 0 if troop is Troop.SPEARMEN else 0.4)
        _SYMBOLS[troop](Emblem(sketch, sketch.centre, size * 0.25, ink, ground))
        return sketch.sprite()
    _slab(sketch, troop, height or 1, icons, corner=bool(height))
    centre = (size * 0.61, size * 0.59) if height else (size / 2, size * (0.59 if icons else 0.49))
    lettering = _lettering(troop)
    _SYMBOLS[troop](Emblem(sketch, centre, size * (0.27 if icons else 0.34), lettering, colour))
    if height:
        figure = round(size * (0.44 if height < 10 else 0.33))
        sketch.text(str(height), (size * 0.23, size * 0.26), figure, lettering, Face.SANS)
    return sketch.sprite()


@cache
def fortified_square(troop: Troop, size: int, icons: int, owner: int) -> Sprite:
    """Draw a stronghold with its owner's seat number. It shows no height, as nothing covers it."""
    sketch = Sketch(size, size)
    _slab(sketch, troop, 1, icons, corner=True)
    corner = (size * 0.24, size * 0.24)
    _SYMBOLS[troop](Emblem(sketch, corner, size * 0.16, _lettering(troop), INKS[troop]))
    _castle(Emblem(sketch, (size * 0.53, size * 0.6), size * 0.37, Ink.PAPER, Ink.SUMI))
    sketch.text(str(owner + 1), (size * 0.53, size * 0.72), round(size * 0.48), Ink.RED, Face.SANS)
    return sketch.sprite()


@lru_cache(maxsize=128)
def large_tile(tile: Tile, side: int) -> Sprite:
    sketch = Sketch(2 * side + 8, side + 8)
    sketch.box(sketch.inset(0), Ink.LINEN, side / 8)
    image = sketch.sprite().image
    for index, (troop, icons) in enumerate(tile):
        image.alpha_composite(square(troop, side, icons).image, (4 + index * side, 4))
    return Sprite(image)


def _slab(sketch: Sketch, troop: Troop, height: int, icons: int, *, corner: bool) -> None:
    """Draw a tile's body, thicker the higher it lies, with its icons along the top."""
    size, colour = sketch.width, INKS[troop]
    sketch.box(sketch.inset(2), mix(colour, Ink.SUMI, 0.5), size / 10)
    sketch.box((2, 2, size - 2, size - 2 - size / 32 * min(height, 3)), colour, size / 10)
    roof = [(0, -1), (1, 0.1), (0.6, 0.1), (0.6, 0.9), (-0.6, 0.9), (-0.6, 0.1), (-1, 0.1)]
    for icon in range(icons):
        x = size * (0.78 - 0.22 * icon if corner else 0.5 + 0.24 * icon - 0.12 * (icons - 1))
        Emblem(sketch, (x, size * 0.19), size * 0.105, _lettering(troop), colour).shape(roof)


def _castle(emblem: Emblem) -> None:
    roofs = [(0, -0.95), (0.62, -0.52), (0.4, -0.52), (0.4, -0.45), (0.92, -0.15), (0.6, -0.15)]
    right = [*roofs, (0.74, 0.9)]
    outline = [*right, *((-x, y) for x, y in right[::-1])]
    emblem.line(outline, 0.16, cut=True)
    emblem.shape(outline)


@cache
def stronghold(size: int) -> Sprite:
    sketch = Sketch(size, size)
    _castle(Emblem(sketch, sketch.centre, size * 0.48, Ink.PAPER, Ink.SUMI))
    return sketch.sprite()


@cache
def seat_badge(seat: int) -> Sprite:
    sketch = Sketch(48, 48)
    sketch.disc(sketch.centre, 23, Ink.PAPER)
    sketch.text(str(seat + 1), sketch.centre, Size.BODY, Ink.RED, Face.SANS)
    return sketch.sprite()


@cache
def letter_badge(letter: str) -> Sprite:
    sketch = Sketch(60, 60)
    sketch.disc(sketch.centre, 30, Ink.SUMI)
    sketch.disc(sketch.centre, 26, Ink.PAPER)
    sketch.text(letter, sketch.centre, 46, Ink.SUMI, Face.SANS)
    return sketch.sprite()


@cache
def banner(troop: Troop | None, width: int, text: str = "") -> Sprite:
    height = width * 3 // 2
    sketch, ink = Sketch(width, height), Ink.RED if troop is None else INKS[troop]
    sketch.shape(
        [(2, 2), (width - 2, 2), (width - 2, height), (width / 2, height * 0.8), (2, height)], ink
    )
    sketch.box((0, 0, width, max(3, width / 12)), Ink.PAPER)
    if text and troop is not None:
        sketch.text(
            text, (width / 2, height * 0.43), round(width * 0.72), _lettering(troop), Face.SANS
        )
    return sketch.sprite()


@cache
def marker() -> Sprite:
    """Draw the dot that marks where a tile could go."""
    sketch = Sketch(30, 30)
    sketch.disc(sketch.centre, 15, Ink.SUMI)
    sketch.disc(sketch.centre, 11, Ink.PAPER)
    return sketch.sprite()


@cache
def gain(amount: int, *, honor: bool) -> Sprite:
    """Draw what a half has scored: points on a coin, and honor under a roof like its icons."""
    sketch = Sketch(60, 58)
    if honor:
        roof = [(30, 3), (57, 20), (54, 20), (54, 55), (6, 55), (6, 20), (3, 20), (30, 3)]
        sketch.line(roof, Ink.SUMI, 5)
        sketch.shape(roof, Ink.SKY)
    else:
        sketch.disc((30, 29), 29, Ink.SUMI)
        sketch.disc((30, 29), 25, Ink.PAPER)
    centre, size = (29, 35 if honor else 29), 36 if amount < 10 else 27
    sketch.text(f"+{amount}", centre, size, Ink.SUMI, Face.SANS)
    return sketch.sprite()
