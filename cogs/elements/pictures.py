"""Elements' pictures: the cover, the table and the result."""

from collections.abc import Sequence

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW, caption, card_back, spread
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture, sentences
from bot.messages.language import Language
from cogs.elements import art
from cogs.elements.ending import spaced
from engines.elements.events import DiscardedSix, Played, RoundBegan, Took
from engines.elements.moves import PLAYS
from engines.elements.view import View
from engines.events import Deed, last_of

_DISPLAY = 156
_HAND = 200
_CARD = 96
_TRAY = 140  # the least width for the cards that the viewer has taken
_HAND_X, _TOOK_X, _SIXES_X, _POINTS_X = 318, 452, 584, 680


def cover_pieces(canvas: Canvas, say: Language) -> str:
    spread(canvas, [art.card(value, 108) for value in PLAYS], MIDDLE, 198, step=116)
    return say("Elements: six cards, showing wood, fire, earth, metal, water and yin-yang.")


def table(scene: Scene[View]) -> Picture:
    view, board, say = scene.view, scene.view.board, scene.say
    seats_top = BAND + _DISPLAY + HEADINGS
    hand_top = seats_top + 2 * ROW
    canvas = Canvas(hand_top + (0 if view.seat is None else _HAND) + 8, art.CLOTH)
    goal = say("First to {goal}", goal=board.goal)
    picture_parts.band(canvas, say("Round {round}", round=board.round), goal)
    _display(canvas, view, say)
    _seats(canvas, scene, seats_top)
    alt = say(
        "The limit is {limit}. The display holds {cards}.",
        limit=board.limit,
        cards=spaced(board.display, say),
    )
    if view.seat is not None:
        _hand(canvas, view, hand_top, say)
        cards = spaced(view.hand, say)
        mine = say("You hold {cards}, and your total is {total}.", cards=cards, total=view.total)
        alt = sentences(alt, mine)
    return canvas.picture(alt)


def _display(canvas: Canvas, view: View, say: Language) -> None:
    board = view.board
    cards, left, y = board.display, 170, BAND + 82
    caption(canvas, say("Limit", context="of the display"), 88, BAND + 30)
    canvas.text(str(board.limit), 88, y + 16, Size.HUGE, Ink.GOLD, "centre", Face.SERIF)
    if not cards:
        canvas.panel((left, y - 66, RIGHT, y + 66), art.FOREST, art.PINE)
        caption(canvas, say("The display is empty"), (left + RIGHT) // 2, y)
        return
    top_card = _fan(canvas, cards, _CARD, (left + RIGHT) // 2, y, RIGHT - left)
    if isinstance(last_of(view.events, (Deed,)), Played):
        picture_parts.latest(canvas, top_card, y, _CARD, _CARD * 7 // 5)


def _seats(canvas: Canvas, scene: Scene[View], top: int) -> None:
    say = scene.say
    caption(canvas, say("Hand", context="column of Elements"), _HAND_X, top - 20)
    caption(canvas, say("Took", context="column of Elements"), _TOOK_X, top - 20)
    caption(canvas, say("Sixes", context="column of Elements"), _SIXES_X - 16, top - 20)
    caption(canvas, say("Pts", context="column of Elements"), _POINTS_X, top - 20)
    for seat in scene.seats:
        _seat(canvas, scene, seat, top + seat * ROW)
    match last_of(scene.view.events, (Deed, RoundBegan)):
        case Took(seat):
            picture_parts.latest(canvas, _TOOK_X, top + seat * ROW + 30, 140, 48)
        case DiscardedSix(seat):
            picture_parts.latest(canvas, _SIXES_X - 16, top + seat * ROW + 30, 56, 48)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    board, say = scene.view.board, scene.say
    y, taken = picture_parts.seat_row(canvas, scene, seat, top, 206), board.taken[seat]
    canvas.put(card_back(34, art.PINE), _HAND_X - 20, y)
    canvas.text(str(board.hand_sizes[seat]), _HAND_X + 6, y, Size.TITLE, face=Face.SERIF)
    took = " ".join(map(str, taken)) if len(taken) <= 5 else say("{sum} in all", sum=sum(taken))
    canvas.text(took or "–", _TOOK_X, y, align="centre")
    canvas.text(str(board.sixes[seat] or "–"), _SIXES_X - 16, y, align="centre")
    canvas.text(str(board.scores[seat]), _POINTS_X, y, Size.TITLE, Ink.GOLD, "centre", Face.SERIF)


def _hand(canvas: Canvas, view: View, top: int, say: Language) -> None:
    over, total = view.total - view.board.limit, say("Your total {total}", total=view.total)
    canvas.text(total, MARGIN + 6, top + 30, Size.TITLE, face=Face.SERIF)
    verdict = say("{over} over the limit", over=over) if over > 0 else say("within the limit")
    tag = picture_parts.tag(verdict, Ink.RED if over > 0 else Ink.GREEN, width=280)
    canvas.put(tag, RIGHT - 140, top + 30)
    taken, y = view.board.taken[view.me], top + 132
    if not (view.hand or taken):
        caption(canvas, say("Your hand is empty"), MIDDLE, y)
    tray = max(_TRAY, min(len(taken) * 70, 360) + 12) if taken else 0
    room = RIGHT - MARGIN - tray
    _fan(canvas, view.hand, _CARD, MARGIN + room // 2, y, room - 12)
    if taken:
        x = RIGHT - tray // 2
        canvas.panel((RIGHT - tray, y - 67, RIGHT, y + 67), art.PINE, radius=12)
        caption(canvas, say("Took", context="column of Elements"), x, y - 46, Ink.GOLD)
        _fan(canvas, taken, 64, x, y + 18, tray - 12)


def _fan(canvas: Canvas, cards: Sequence[int], width: int, x: int, y: int, room: int) -> int:
    """Lay out cards around `x`, overlapping if they must. Return the last one's centre."""
    step = min(width + 8, (room - width) // max(1, len(cards) - 1))
    tight = step < width * 5 // 6
    fan = [art.card(c, width, covered=tight and n < len(cards)) for n, c in enumerate(cards, 1)]
    spread(canvas, fan, x, y, step)
    return x + (len(cards) - 1) * step // 2
