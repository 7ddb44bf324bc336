"""The picture of a finished attempt."""

from functools import cache

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas, Cloth
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sketch, Sprite, around
from bot.gamekit import moments
from bot.gamekit.moments import TOP
from bot.gamekit.picture_parts import caption, spread
from bot.messages.language import Language
from cogs.daily.scoring import Card

_SCORES, _MARKS, _PANEL = 150, 70, 190


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def score_card(cloth: Cloth, card: Card, headline: str, say: Language) -> Canvas:
    canvas = moments.stage(cloth, _SCORES + _MARKS, headline, "", say("Each round against par"))
    for left, label, score, own in (
        (MARGIN, say("You"), card.score, True),
        (RIGHT - _PANEL, say("Par"), card.par, False),
    ):
        x, ink = left + _PANEL // 2, Ink.GOLD if own else Ink.PAPER
        canvas.panel(
            (left, TOP, left + _PANEL, TOP + _SCORES), cloth.dark, ink if own else Ink.SLATE
        )
        caption(canvas, label, x, TOP + 32)
        canvas.text(figure(score), x, TOP + 96, Size.FIGURE, ink, "centre", Face.SERIF)
    spread(canvas, [_star(n < card.stars) for n in range(3)], MIDDLE, TOP + _SCORES // 2, 100)
    y = TOP + _SCORES + _MARKS // 2 + 6
    canvas.panel((MARGIN, y - 32, RIGHT, y + 32), cloth.dark)
    step = min(72, (RIGHT - MARGIN - 16) // len(card.marks))
    spread(canvas, [_mark(mark) for mark in card.marks], MIDDLE, y, step)
    return canvas


@cache
def _star(earned: bool) -> Sprite:
    sketch = Sketch(96, 96)
    tips = zip(around((48, 52), 46, 5), around((48, 52), 21, 5, 0.5), strict=True)
    corners = [corner for pair in tips for corner in pair]
    if earned:
        sketch.shape(corners, Ink.GOLD)
    else:
        sketch.line([*corners, corners[0]], Ink.MIST, 4)
    return sketch.sprite()


@cache
def _mark(mark: int) -> Sprite:
    """Draw the shapes of the emoji that a shared result has."""
    sketch = Sketch(46, 46)
    if mark > 0:
        sketch.disc(sketch.centre, 22, Ink.MINT)
    elif mark < 0:
        sketch.shape([(1, 5), (45, 5), (23, 43)], Ink.RED)
    else:
        sketch.box(sketch.inset(5), Ink.PAPER, 5)
    return sketch.sprite()
