"""Pieces that the pictures of all games have in common."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, WIDTH, Canvas, Cloth
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink, Paint
from bot.drawing.sprite import Point, Sketch, Sprite, around
from bot.gamekit.scene import NAME_WIDTH, Player, Scene
from bot.messages.blocks import Picture
from bot.messages.language import Language

BAND = 68
ROW = 64
HEADINGS = 38  # the height of the column headings above the seats' rows

_NAME_COLUMN = NAME_WIDTH + 10
_ARM = 20

Pieces = Callable[[Canvas, Language], str]  # puts them on a lid, and returns its alt text


class OpenHand(NamedTuple):
    """All that one player holds, for a replay."""

    words: str
    cards: Sequence[Sprite]  # no taller than a row


def band(canvas: Canvas, title: str, aside: str = "") -> None:
    """Draw the patterned strip along the top of a picture, with a title and a note at its right."""
    canvas.put(pattern(canvas.cloth, BAND), MIDDLE, BAND // 2)
    canvas.text(title, MARGIN + 6, BAND // 2, Size.TITLE, face=Face.SERIF)
    if aside:
        canvas.text(aside, RIGHT - 6, BAND // 2, Size.BODY, Ink.GOLD, "right")


@cache
def lid(cloth: Cloth, title: str, pieces: Pieces | None, say: Language) -> Picture:
    """Draw the lid of a game's box, with any of the game's pieces beneath the title."""
    canvas = Canvas(300, cloth)
    canvas.put(cloth.pattern(300).sprite(), MIDDLE, 150)
    canvas.text(title, MIDDLE, 58, Size.FIGURE, align="centre", face=Face.SERIF)
    return canvas.picture(pieces(canvas, say) if pieces else title)


def caption(canvas: Canvas, text: str, x: int, y: int, ink: Ink = Ink.MIST) -> None:
    canvas.text(text.upper(), x, y, Size.LABEL, ink, "centre")


def spread(canvas: Canvas, cards: Sequence[Sprite], x: int, y: int, step: int) -> None:
    """Lay out cards in a row that is centred on `x`, with `step` px from one centre to the next."""
    for index, card in enumerate(cards):
        canvas.put(card, x + (2 * index + 1 - len(cards)) * step // 2, y)


def latest(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    """Mark what the last move has changed, with a bracket at each corner of a centred box."""
    for ink, grow in ((Ink.SUMI, 3), (Ink.PAPER, 0)):
        for across, down in product((-1, 1), repeat=2):
            corner_x, corner_y = x + across * (width // 2 + 6), y + down * (height // 2 + 6)
            for wide, tall in ((_ARM, 7), (7, _ARM)):
                left, right = sorted((corner_x, corner_x - across * wide))
                top, bottom = sorted((corner_y, corner_y - down * tall))
                canvas.fill((left - grow, top - grow, right + grow, bottom + grow), ink)


def seat_row(canvas: Canvas, scene: Scene[Any], seat: int, top: int, name_width: int) -> int:
    """Draw a row with a player's name, marked if it is their turn. Return the y of its middle."""
    to_move, middle = scene.view.to_move == seat, top + (ROW - 4) // 2
    rim = Ink.GOLD if to_move else None
    canvas.panel((MARGIN, top, RIGHT, top + ROW - 4), canvas.cloth.light, rim, radius=14)
    if to_move:
        canvas.put(pointer(), MARGIN + 22, middle)
    nameplate(canvas, scene.players[seat], MARGIN + 40, middle, name_width)
    return middle


def nameplate(canvas: Canvas, player: Player, x: int, y: int, width: int) -> None:
    if player.computer:
        canvas.put(_robot(), x + 18, y)
        x, width = x + 44, width - 44
    canvas.text(player.drawn, x, y, width=width)


def open_hands(cloth: Cloth, scene: Scene[Any], hands: Sequence[OpenHand]) -> Picture:
    """Draw each hand beside its player's name, two to a row if the hands are short."""
    columns = 2 if all(len(hand.cards) <= 2 for hand in hands) else 1
    names, cards, y = [], [], 10 - ROW // 2
    for number, hand in enumerate(hands):
        left = MARGIN + number % columns * MIDDLE
        y += ROW + 4 if number % columns == 0 else 0
        names.append((left, y))
        x = left + _NAME_COLUMN
        for card in hand.cards:
            if x + card.width > WIDTH - 8:
                x, y = left + _NAME_COLUMN, y + ROW
            cards.append((card, x + card.width // 2, y))
            x += card.width + 4
    canvas = Canvas(y + ROW // 2 + 10, cloth)
    for player, (x, y) in zip(scene.players, names, strict=True):
        nameplate(canvas, player, x, y, NAME_WIDTH)
    for card, x, y in cards:
        canvas.put(card, x, y)
    held = "; ".join(
        f"{player.plain}: {hand.words}" for player, hand in zip(scene.players, hands, strict=True)
    )
    return canvas.picture(scene.say("Every hand. {hands}.", hands=held))


def blank_card(width: int, face: Paint = Ink.PAPER, edge: Paint = Ink.LINEN) -> Sketch:
    sketch = Sketch(width, width * 7 // 5)
    sketch.box(sketch.inset(0), edge, width / 9)
    sketch.box((0, 0, width, sketch.height - max(3, width / 36)), face, width / 9)
    return sketch


def blossom(sketch: Sketch, centre: Point, radius: float, petal: Paint, ground: Paint) -> None:
    """Draw the plum blossom that is Kamon's own crest."""
    for point in around(centre, radius * 0.63, 5):
        sketch.disc(point, radius * 0.36, petal)
    sketch.disc(centre, radius * 0.3, ground)
    sketch.disc(centre, radius * 0.17, petal)


@cache
def card_back(width: int, ink: Paint) -> Sprite:
    sketch = blank_card(width)
    edge = max(3, width / 18)
    sketch.box((edge, edge, width - edge, sketch.height - edge * 1.5), ink, width / 14)
    blossom(sketch, sketch.centre, width * 0.3, Ink.GOLD, ink)
    return sketch.sprite()


@cache
def tag(text: str, ink: Paint, lettering: Ink = Ink.PAPER, width: int = 132) -> Sprite:
    sketch = Sketch(width, 46)
    sketch.box(sketch.inset(0), ink, 23)
    sketch.text(text, sketch.centre, Size.LABEL, lettering, Face.SANS)
    return sketch.sprite()


@cache
def pointer() -> Sprite:
    sketch = Sketch(20, 30)
    sketch.shape([(0, 0), (20, 15), (0, 30)], Ink.GOLD)
    return sketch.sprite()


@cache
def pattern(cloth: Cloth, height: int) -> Sprite:
    return cloth.pattern(height).sprite()


@cache
def _robot() -> Sprite:
    sketch = Sketch(36, 40)
    sketch.line([(18, 4), (18, 12)], Ink.MIST, 4)
    sketch.box((1, 11, 35, 36), Ink.MIST, 8)
    for x in (11, 25):
        sketch.disc((x, 23), 4, Ink.SUMI)
    return sketch.sprite()


@cache
def medal(place: int) -> Sprite:
    sketch = Sketch(54, 54)
    if place == 1:
        for point in around(sketch.centre, 21, 12):
            sketch.disc(point, 6, Ink.GOLD)
    sketch.disc(sketch.centre, 23, Ink.GOLD if place == 1 else Ink.SLATE)
    sketch.text(str(place), sketch.centre, 40, Ink.SUMI if place == 1 else Ink.PAPER, Face.SERIF)
    return sketch.sprite()
