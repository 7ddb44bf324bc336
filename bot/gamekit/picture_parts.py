"""Pieces that the pictures of all games have in common."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas, Cloth
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.drawing.sprite import Paint, Point, Sketch, Sprite, around
from bot.gamekit.scene import Player, Scene
from bot.messages.blocks import Picture

BAND = 96
ROW = 96


class OpenHand(NamedTuple):
    """All that one player holds, for a replay."""

    words: str
    cards: Sequence[Sprite]


def band(canvas: Canvas, title: str, aside: str = "") -> None:
    """The patterned strip along the top of a picture."""
    canvas.put(canvas.cloth.pattern, MIDDLE, BAND // 2)
    canvas.text(title, MARGIN + 6, BAND // 2, Size.TITLE, face=Face.SERIF)
    if aside:
        canvas.text(aside, RIGHT - 6, BAND // 2, Size.BODY, Ink.GOLD, "right")


def lid(cloth: Cloth, pattern: Callable[[int], Sketch], title: str) -> Canvas:
    """The top of a game's box, with room beneath the title for its pieces."""
    canvas = Canvas(300, cloth)
    canvas.put(pattern(300).sprite(), MIDDLE, 150)
    canvas.text(title, MIDDLE, 58, Size.FIGURE, align="centre", face=Face.SERIF)
    return canvas


def caption(canvas: Canvas, text: str, x: int, y: int, ink: Ink = Ink.MIST) -> None:
    canvas.text(text.upper(), x, y, Size.LABEL, ink, "centre")


def seat_row(
    canvas: Canvas,
    scene: Scene[Any],
    seat: int,
    top: int,
    name_width: int,
    extra: int = 0,
    badge: Sprite | None = None,
) -> int:
    """A strip with a player's name, marked if it is their turn. Returns the name's height.

    `extra` makes the strip deeper, below the name.
    """
    to_move, middle = scene.view.to_move == seat, top + (ROW - 10) // 2
    rim = Ink.GOLD if to_move else None
    canvas.panel((MARGIN, top, RIGHT, top + ROW + extra - 10), canvas.cloth.light, rim)
    if to_move:
        canvas.put(_pointer(), MARGIN + 24, middle)
    if badge:
        canvas.put(badge, MARGIN + 66, middle)
    nameplate(canvas, scene.players[seat], MARGIN + (100 if badge else 44), middle, name_width)
    return middle


def nameplate(canvas: Canvas, player: Player, x: int, y: int, width: int) -> None:
    if player.computer:
        canvas.put(_robot(), x + 18, y)
        x, width = x + 44, width - 44
    canvas.text(player.drawn, x, y, width=width)


def standings(canvas: Canvas, scene: Scene[Any], title: str, scores: Sequence[str]) -> str:
    """The top of a finished game's picture, with a row for each player. Returns it in words."""
    band(canvas, "Game over", title)
    for row, seat in enumerate(scene.ranking):
        place, y = scene.view.places[seat], BAND + MARGIN + row * ROW
        middle, rim = y + (ROW - 10) // 2, Ink.GOLD if place == 1 else None
        canvas.panel((MARGIN, y, RIGHT, y + ROW - 10), canvas.cloth.light, rim)
        canvas.put(_medal(place), MARGIN + 50, middle)
        ink = Ink.GOLD if place == 1 else Ink.PAPER
        used = canvas.text(scores[seat], RIGHT - 24, middle, ink=ink, align="right")
        nameplate(canvas, scene.players[seat], MARGIN + 98, middle, RIGHT - used - 160)
    order = ", ".join(f"{scene.players[seat].drawn}: {scores[seat]}" for seat in scene.ranking)
    return f"Final standings. {order}."


def open_hands(cloth: Cloth, players: Sequence[Player], hands: Sequence[OpenHand]) -> Picture:
    """Each hand beside its player's name if all are short, or else beneath it."""
    left = 300 if all(len(hand.cards) <= 2 for hand in hands) else MARGIN
    places, y = [], MARGIN
    for hand in hands:
        name_y, x = y + (30 if left == MARGIN else 48), left
        y, spots = y + (62 if left == MARGIN else 0), []
        for card in hand.cards:
            if x + card.image.width > RIGHT:
                x, y = left, y + ROW
            spots.append((card, x + card.image.width // 2, y + ROW // 2))
            x += card.image.width + 6
        y += ROW + 8
        places.append((name_y, spots))
    canvas = Canvas(y + 12, cloth)
    for player, (name_y, spots) in zip(players, places, strict=True):
        nameplate(canvas, player, MARGIN + 6, name_y, 260 if left > MARGIN else 600)
        for card, x, y in spots:
            canvas.put(card, x, y)
    held = "; ".join(
        f"{player.drawn}: {hand.words}" for player, hand in zip(players, hands, strict=True)
    )
    return canvas.picture(f"Every hand. {held}.")


def blank_card(width: int, face: Paint = Ink.PAPER, edge: Paint = Ink.LINEN) -> Sketch:
    sketch = Sketch(width, width * 7 // 5)
    sketch.box(sketch.inset(0), edge, width / 9)
    sketch.box((0, 0, width, sketch.height - max(3, width / 36)), face, width / 9)
    return sketch


def blossom(sketch: Sketch, centre: Point, radius: float, petal: Paint, ground: Paint) -> None:
    """The plum blossom that is Kamon's own crest."""
    for point in around(centre, radius * 0.63, 5):
        sketch.disc(point, radius * 0.36, petal)
    sketch.disc(centre, radius * 0.3, ground)
    sketch.disc(centre, radius * 0.17, petal)


@cache
def card_back(width: int, ink: Ink) -> Sprite:
    sketch = blank_card(width)
    edge = max(3, width / 18)
    sketch.box((edge, edge, width - edge, sketch.height - edge * 1.5), ink, width / 14)
    blossom(sketch, sketch.centre, width * 0.3, Ink.GOLD, ink)
    return sketch.sprite()


@cache
def tag(text: str, ink: Ink, lettering: Ink = Ink.PAPER, width: int = 132) -> Sprite:
    sketch = Sketch(width, 54)
    sketch.box(sketch.inset(0), ink, 27)
    sketch.text(text, sketch.centre, Size.LABEL, lettering, Face.SANS)
    return sketch.sprite()


@cache
def _pointer() -> Sprite:
    sketch = Sketch(20, 30)
    sketch.shape([(0, 0), (20, 15), (0, 30)], Ink.GOLD)
    return sketch.sprite()


@cache
def _robot() -> Sprite:
    sketch = Sketch(36, 40)
    sketch.line([(18, 4), (18, 12)], Ink.MIST, 4)
    sketch.box((1, 11, 35, 36), Ink.MIST, 8)
    for x in (11, 25):
        sketch.disc((x, 23), 4, Ink.SUMI)
    return sketch.sprite()


@cache
def _medal(place: int) -> Sprite:
    sketch = Sketch(68, 68)
    if place == 1:
        for point in around(sketch.centre, 26, 12):
            sketch.disc(point, 7.5, Ink.GOLD)
    sketch.disc(sketch.centre, 28, Ink.GOLD if place == 1 else Ink.SLATE)
    sketch.text(str(place), sketch.centre, 44, Ink.SUMI if place == 1 else Ink.PAPER, Face.SERIF)
    return sketch.sprite()
