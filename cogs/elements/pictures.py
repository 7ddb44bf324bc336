"""Elements' table and hand, laid out."""

from collections.abc import Sequence
from functools import cache

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sprite
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, ROW, caption, card_back
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture
from bot.messages.words import counted
from cogs.elements import art, story
from engines.elements.board import Board
from engines.elements.events import Knocked
from engines.elements.view import View

_DISPLAY = 316
_SHELF = 96
_HAND = 250
_KNOCK = 350


@cache
def cover() -> Picture:
    canvas = picture_parts.lid(art.cloth(), art.rings, "Elements")
    _spread(canvas, [art.card(value, 108) for value in art.NAMES], 198, step=116)
    return canvas.picture(
        "Elements: six cards, showing wood, fire, earth, metal, water and yin-yang."
    )


def table(scene: Scene[View]) -> Picture:
    view, board, ending = scene.view, scene.view.board, scene.view.last_ending
    # The last knock stays in sight until both players have moved in the new round.
    knock = ending if isinstance(ending, Knocked) and max(board.hand_sizes) == 6 else None
    rows = [ROW + (_SHELF if board.taken[seat] or board.sixes[seat] else 0) for seat in scene.seats]
    bottom = BAND + _DISPLAY + sum(rows)
    hand_top = bottom + (_KNOCK if knock else 0)
    canvas = Canvas(hand_top + (0 if view.seat is None else _HAND) + 14, art.cloth())
    picture_parts.band(canvas, f"Round {board.round}", f"First to {board.goal}")
    _display(canvas, board)
    for seat in scene.seats:
        _seat(canvas, scene, seat, BAND + _DISPLAY + sum(rows[:seat]))
    alt = f"The limit is {board.limit}. The display holds {story.spaced(board.display)}."
    if view.seat is not None:
        _hand(canvas, view, hand_top)
        alt += f" You hold {story.spaced(view.hand)}, and your total is {view.total}."
    if knock:
        _knock(canvas, scene, knock, bottom)
    return canvas.picture(alt)


def result(scene: Scene[View]) -> Picture:
    ending, bottom = scene.view.last_ending, BAND + MARGIN + 2 * ROW
    scores = [counted(score, "point") for score in scene.view.board.scores]
    canvas = Canvas(bottom + (_KNOCK if isinstance(ending, Knocked) else 0) + 14, art.cloth())
    alt = picture_parts.standings(canvas, scene, "Elements", scores)
    if isinstance(ending, Knocked):
        _knock(canvas, scene, ending, bottom)
    return canvas.picture(alt)


def _spread(canvas: Canvas, cards: Sequence[Sprite], y: int, step: int) -> None:
    for index, card in enumerate(cards):
        canvas.put(card, MIDDLE + (2 * index + 1 - len(cards)) * step // 2, y)


def _display(canvas: Canvas, board: Board) -> None:
    canvas.text("LIMIT", MIDDLE - 16, BAND + 62, Size.BODY, Ink.MIST, "right")
    canvas.text(str(board.limit), MIDDLE + 4, BAND + 62, Size.HUGE, Ink.GOLD, face=Face.SERIF)
    cards, y = board.display, BAND + 210
    if not cards:
        canvas.panel((MARGIN, y - 84, RIGHT, y + 84), Ink.FOREST, Ink.PINE)
        caption(canvas, "The display is empty", MIDDLE, y)
        return
    step = min(128, (RIGHT - MARGIN - 120) // max(1, len(cards) - 1))
    fan = [
        art.card(card, 120, covered=step < 100 and n < len(cards))
        for n, card in enumerate(cards, 1)
    ]
    _spread(canvas, fan, y, step)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    board = scene.view.board
    taken, sixes = board.taken[seat], board.sixes[seat]
    y = picture_parts.seat_row(canvas, scene, seat, top, 290, extra=_SHELF if taken or sixes else 0)
    canvas.put(card_back(42, Ink.PINE), 400, y)
    canvas.text(str(board.hand_sizes[seat]), 432, y, Size.TITLE, face=Face.SERIF)
    for point in range(board.goal):
        canvas.put(
            art.point(won=point < board.scores[seat]), RIGHT - 36 - 34 * (board.goal - 1 - point), y
        )
    y, x = y + _SHELF - 6, RIGHT - 20
    if sixes:
        x -= canvas.text(f"×{sixes} out", x, y, Size.LABEL, Ink.MIST, "right") + 34
        canvas.put(art.card(6, 56), x, y)
    if taken:
        left = MARGIN + 84 + canvas.text("took", MARGIN + 44, y, Size.LABEL, Ink.MIST)
        step = min(60, (x - 66 - left) // max(1, len(taken) - 1))
        for index, card in enumerate(taken):
            canvas.put(art.card(card, 56, covered=step < 44), left + index * step, y)


def _hand(canvas: Canvas, view: View, top: int) -> None:
    over = view.total - view.board.limit
    canvas.text(f"Your total {view.total}", MARGIN + 6, top + 40, Size.TITLE, face=Face.SERIF)
    verdict = f"{over} over the limit" if over > 0 else "within the limit"
    canvas.put(
        picture_parts.tag(verdict, Ink.RED if over > 0 else Ink.GREEN, width=280),
        RIGHT - 140,
        top + 40,
    )
    _spread(canvas, [art.card(card, 110) for card in view.hand], top + 164, step=118)
    if not view.hand:
        caption(canvas, "Your hand is empty", MIDDLE, top + 164)


def _knock(canvas: Canvas, scene: Scene[View], knock: Knocked, top: int) -> None:
    canvas.panel((MARGIN, top + 6, RIGHT, top + _KNOCK - 10), Ink.PAPER)
    left, outcome = MARGIN + 24, "won" if knock.winner == knock.seat else "lost"
    canvas.text(
        f"ROUND {knock.round}: THE KNOCK {outcome.upper()}", left, top + 42, Size.LABEL, Ink.BRONZE
    )
    for row, seat in enumerate((knock.seat, 1 - knock.seat)):
        y, ink = top + 118 + row * 90, Ink.RED if seat == knock.winner else Ink.SUMI
        canvas.text(scene.players[seat].drawn, left, y, ink=ink, width=190)
        cards = knock.hands[seat] + knock.taken[seat]
        step = min(58, 300 // max(1, len(cards) - 1))
        for index, card in enumerate(cards):
            canvas.put(art.card(card, 56, covered=step < 44), 282 + index * step, y)
        canvas.text(str(knock.total(seat)), RIGHT - 24, y, Size.TITLE, ink, "right", Face.SERIF)
    canvas.text(story.why(knock), left, top + 296, Size.BODY, Ink.RED, width=RIGHT - left - 12)
