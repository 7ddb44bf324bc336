"""Kobayakawa's pictures: the cover, the table and the result."""

from bot.drawing.canvas import MIDDLE, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW, caption, card_back, spread, tag
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture, sentences
from bot.messages.language import Language
from cogs.kobayakawa import art, story
from engines.events import Deed, last_of
from engines.kobayakawa.board import Board, Phase
from engines.kobayakawa.events import Discarded, Replaced, RoundBegan
from engines.kobayakawa.view import View

_CENTRE = 212
_CARD, _CARD_Y, _CAPTION_Y = 112, BAND + 128, BAND + 26
_KAMONS_X, _DISCARD_X, _STANCE_X = 400, 526, 652


def cover_pieces(canvas: Canvas, say: Language) -> str:
    for x, value in ((235, 4), (515, 15)):
        canvas.put(art.card(value, 116), x, 200)
    canvas.put(art.card(8, 126, kobayakawa=True), MIDDLE, 200)
    for x, y in ((104, 222), (66, 172), (646, 222), (684, 172)):
        canvas.put(art.kamon(64), x, y)
    return say("Kobayakawa: three cards and some gold coins on a pattern of waves.")


def table(scene: Scene[View]) -> Picture:
    """Draw the table, with the viewer's own cards if they have any."""
    view, board, say = scene.view, scene.view.board, scene.say
    seats_top = BAND + _CENTRE + HEADINGS
    seats = scene.seats_starting_with(board.order)
    canvas = Canvas(seats_top + ROW * len(seats) + 8, art.CLOTH)
    phase = say("Fight phase") if board.phase is Phase.FIGHT else say("Draw phase")
    aside = phase if board.rounds_to_come else say("Double stakes!")
    picture_parts.band(canvas, story.stage(board, say), aside)
    _own_cards(canvas, view.hand, say)
    caption(canvas, say("Kobayakawa", context="the card"), MIDDLE, _CAPTION_Y, Ink.GOLD)
    canvas.put(art.card(board.kobayakawa, _CARD, kobayakawa=True), MIDDLE, _CARD_Y)
    _replaced(canvas, board, 534, say)
    _pot(canvas, board, 674, say)
    caption(canvas, say("Kamons"), _KAMONS_X - 14, seats_top - 20)
    caption(canvas, say("Discard", context="the discarded card"), _DISCARD_X + 8, seats_top - 20)
    for row, seat in enumerate(seats):
        _seat(canvas, scene, seat, seats_top + row * ROW)
    match last_of(view.events, (Deed, RoundBegan)):
        case Replaced():
            picture_parts.latest(canvas, MIDDLE, _CARD_Y, _CARD + 8, _CARD * 7 // 5)
        case Deed(seat) as deed:
            x, width = (_DISCARD_X + 8, 56) if isinstance(deed, Discarded) else (_STANCE_X, 132)
            picture_parts.latest(canvas, x, seats_top + seats.index(seat) * ROW + 30, width, 48)
    middle = say(
        "Round {round}. The Kobayakawa is {card} and the pot holds {n} kamon.",
        "Round {round}. The Kobayakawa is {card} and the pot holds {n} kamons.",
        round=board.round,
        card=board.kobayakawa,
        n=board.pot,
    )
    mine = say("You hold {cards}.", cards=view.hand) if view.hand else None
    double = None if board.rounds_to_come else say("Stakes are doubled.")
    return canvas.picture(sentences(middle, double, mine))


def _own_cards(canvas: Canvas, hand: tuple[int, ...], say: Language) -> None:
    whose = say("Your card", "Your cards", n=len(hand)) if hand else say("Deck")
    caption(canvas, whose, 142, _CAPTION_Y, Ink.PAPER)
    cards = [art.card(card, _CARD) for card in hand] or [card_back(_CARD, art.INDIGO)]
    spread(canvas, cards, 142, _CARD_Y, step=120)


def _replaced(canvas: Canvas, board: Board, x: int, say: Language) -> None:
    rows = [row for row in (board.replaced[:3], board.replaced[3:]) if row]
    if rows:
        caption(canvas, say("Was", context="earlier Kobayakawas"), x, _CAPTION_Y)
    for number, row in enumerate(rows):
        y = _CARD_Y + (2 * number + 1 - len(rows)) * 39
        spread(canvas, [art.card(card, 52) for card in row], x, y, step=56)


def _pot(canvas: Canvas, board: Board, x: int, say: Language) -> None:
    caption(canvas, say("Pot"), x, _CAPTION_Y)
    spread(canvas, [art.kamon(60)] * min(board.pot, 4), x, _CARD_Y - 44, step=16)
    canvas.text(str(board.pot), x, _CARD_Y + 36, Size.FIGURE, Ink.GOLD, "centre", Face.SERIF)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    board, say = scene.view.board, scene.say
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=262)
    canvas.put(art.kamon(42), _KAMONS_X - 32, y)
    canvas.text(str(board.kamons[seat]), _KAMONS_X - 4, y, Size.TITLE, face=Face.SERIF)
    if discard := board.discards[seat]:
        canvas.put(art.card(discard, 42), _DISCARD_X + 8, y)
    if seat not in board.order:
        canvas.put(tag(say("OUT"), art.NIGHT, Ink.MIST), _STANCE_X, y)
    elif seat in board.fighters:
        canvas.put(tag(say("FIGHT"), Ink.RED), _STANCE_X, y)
    elif seat in board.passed:
        canvas.put(tag(say("pass"), art.NIGHT, Ink.MIST), _STANCE_X, y)
    else:
        drawing = seat == board.to_move and board.phase is Phase.DISCARD
        spread(canvas, [card_back(36, art.INDIGO)] * (2 if drawing else 1), _STANCE_X, y, step=44)
