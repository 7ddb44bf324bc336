"""Gunkimono's troops, tiles, strongholds and banners."""

from collections.abc import Callable
from functools import cache, lru_cache

from bot.drawing.canvas import WIDTH, Cloth
from bot.drawing.emblem import Emblem, curve
from bot.drawing.lettering import Face
from bot.drawing.palette import Ink, Paint, mix
from bot.drawing.sprite import Sketch, Sprite, around
from engines.gunkimono.tiles import Tile, Troop

SOOT = (36, 32, 28)
EARTH = (68, 60, 52)
INKS = (Ink.BLUE, Ink.GREEN, Ink.GOLD, Ink.ORANGE, Ink.BROWN)
_ROOF = (0, -1), (1, 0.1), (0.6, 0.1), (0.6, 0.9), (-0.6, 0.9), (-0.6, 0.1), (-1, 0.1)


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
        (-0.7, -0.85),
        (0.7, -0.85),
        *curve((0.7, 0), (0.7, 0.65), (0, 1)),
        *curve((0, 1), (-0.7, 0.65), (-0.7, 0)),
    )
    for y in (-0.45, -0.1):
        emblem.line([(-0.42, y), (0.42, y)], 0.17, cut=True)


def _bow(emblem: Emblem) -> None:
    emblem.line(curve((-0.4, -0.92), (1.0, 0), (-0.4, 0.92)), 0.22)
    emblem.line([(-0.4, -0.92), (-0.4, 0.92)], 0.08)
    emblem.line([(-0.85, 0), (0.7, 0)], 0.14)
    emblem.shape((1.05, 0), (0.55, -0.3), (0.55, 0.3))


def _spears(emblem: Emblem) -> None:
    for side in (-1, 1):
        emblem.line([(-0.75 * side, 0.85), (0.5 * side, -0.5)], 0.17)
        emblem.shape(
            (0.95 * side, -1), (0.3 * side, -0.72), (0.35 * side, -0.34), (0.73 * side, -0.32)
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
    emblem.shape(*face, *curve((0.06, -0.74), (0.95, -0.55), (0.82, 0.92)))
    emblem.disc((-0.22, -0.36), 0.1, cut=True)


def _helmet(emblem: Emblem) -> None:
    emblem.shape(
        *curve((-0.58, 0.35), (-0.6, -0.5), (0.6, -0.5), (0.58, 0.35)),
        (1, 0.85),
        (0.35, 0.85),
        (0.3, 0.45),
        (-0.3, 0.45),
        (-0.35, 0.85),
        (-1, 0.85),
    )
    for side in (-1, 1):
        emblem.shape(
            *curve((0, 0), (0.95 * side, -0.3), (0.62 * side, -1)),
            *curve((0.62 * side, -1), (0.5 * side, -0.4), (0, -0.3)),
        )
    emblem.disc((0, 0.02), 0.15, cut=True)


_SYMBOLS: tuple[Callable[[Emblem], None], ...] = (_shield, _bow, _spears, _horse, _helmet)


def _lettering(troop: Troop) -> Ink:
    return Ink.SUMI if troop in (Troop.SPEARMEN, Troop.CAVALRY) else Ink.PAPER


@lru_cache(maxsize=128)
def square(troop: Troop, size: int, icons: int = 0) -> Sprite:
    """Draw one half of a tile, with its icons along the top."""
    sketch, colour, lettering = Sketch(size, size), INKS[troop], _lettering(troop)
    sketch.box(sketch.inset(2), mix(colour, Ink.SUMI, 0.5), size / 10)
    sketch.box((2, 2, size - 2, size - 2 - size / 32), colour, size / 10)
    for icon in range(icons):
        x = size * (0.5 + 0.34 * icon - 0.17 * (icons - 1))
        Emblem(sketch, (x, size * 0.22), size * 0.15, lettering, colour).shape(*_ROOF)
    centre, reach = (size / 2, size * (0.65 if icons else 0.49)), 0.25 if icons else 0.34
    _SYMBOLS[troop](Emblem(sketch, centre, size * reach, lettering, colour))
    return sketch.sprite()


def ground(troop: Troop, *, large: bool) -> tuple[Paint, Paint]:
    """Return the colour of a group on the board, and that of its marks. A small group is dim."""
    if large:
        return INKS[troop], _lettering(troop)
    return mix(INKS[troop], Ink.SUMI, 0.5), mix(INKS[troop], Ink.PAPER, 0.4)


@cache
def symbol(troop: Troop, size: int, *, large: bool) -> Sprite:
    sketch, (colour, ink) = Sketch(size, size), ground(troop, large=large)
    _SYMBOLS[troop](Emblem(sketch, sketch.centre, size * 0.46, ink, colour))
    return sketch.sprite()


@cache
def honor(icons: int, ink: Paint) -> Sprite:
    """Draw how many icons a group shows, under a roof like theirs."""
    sketch = Sketch(56, 54)
    sketch.shape([(28, 0), (52, 17), (4, 17)], ink)
    sketch.text(str(icons), (28, 37), 42, ink, Face.SANS)
    return sketch.sprite()


@lru_cache(maxsize=128)
def large_tile(tile: Tile, side: int) -> Sprite:
    sketch = Sketch(2 * side + 8, side + 8)
    sketch.box(sketch.inset(0), Ink.LINEN, side / 8)
    image = sketch.sprite().image
    for index, (troop, icons) in enumerate(tile):
        image.alpha_composite(square(troop, side, icons).image, (4 + index * side, 4))
    return Sprite(image)


def _castle(emblem: Emblem) -> None:
    roofs = [(0, -0.95), (0.62, -0.52), (0.4, -0.52), (0.4, -0.45), (0.92, -0.15), (0.6, -0.15)]
    right = [*roofs, (0.74, 0.9)]
    outline = [*right, *((-x, y) for x, y in right[::-1])]
    emblem.line(outline, 0.16, cut=True)
    emblem.shape(*outline)


@lru_cache(maxsize=64)
def stronghold(size: int, initial: str = "", *, yours: bool = False) -> Sprite:
    sketch = Sketch(size, size)
    wall, ink = (Ink.RED, Ink.PAPER) if yours else (Ink.PAPER, Ink.SUMI)
    _castle(Emblem(sketch, sketch.centre, size * 0.46, wall, ink))
    sketch.text(initial, (size / 2, size * 0.64), round(size * 0.48), ink, Face.SANS)
    return sketch.sprite()


@cache
def badge(text: str, size: int) -> Sprite:
    sketch = Sketch(size, size)
    sketch.disc(sketch.centre, size / 2, Ink.SUMI)
    sketch.disc(sketch.centre, size / 2 - 4, Ink.PAPER)
    sketch.text(text, sketch.centre, size * 3 // 4, Ink.SUMI, Face.SANS)
    return sketch.sprite()


@cache
def banner(troop: Troop | None, width: int, text: str = "") -> Sprite:
    height = width * 3 // 2
    sketch, ink = Sketch(width, height), Ink.RED if troop is None else INKS[troop]
    sketch.shape(
        [(2, 2), (width - 2, 2), (width - 2, height), (width / 2, height * 0.8), (2, height)], ink
    )
    sketch.box((0, 0, width, max(3, width / 12)), Ink.PAPER)
    lettering = Ink.PAPER if troop is None else _lettering(troop)
    sketch.text(text, (width / 2, height * 0.43), round(width * 0.88), lettering, Face.SANS)
    return sketch.sprite()
