"""Krass Kariert's table and hand, laid out."""

from collections.abc import Container
from functools import cache

from bot.drawing.canvas import MARGIN, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, ROW, caption, tag
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture
from bot.messages.words import listed
from cogs.krass_kariert import art, story
from engines.krass_kariert.cards import NAMES, Cards, X
from engines.krass_kariert.events import Played, RoundLost, TookReserve
from engines.krass_kariert.view import View

_CENTRE = 216
_HEADINGS = 44
_NEWS = 150
_HAND_ROW = 164
_LIVES_X, _HAND_X, _RESERVE_X, _TRICK_X = 290, 388, 500, 640


@cache
def cover() -> Picture:
    canvas = picture_parts.lid(art.cloth(), art.chequers, "Krass Kariert")
    for index, card in enumerate((3, 8, 10, 9, X, 5)):
        canvas.put(art.card(card, 104), 90 + index * 114, 188 if 1 <= index <= 3 else 212)
    return canvas.picture(
        "Krass Kariert: a row of chequered cards, with 8, 10 and 9 pushed forward."
    )


def table(scene: Scene[View]) -> Picture:
    """The table, above the viewer's hand if they have one."""
    view, board, hand = scene.view, scene.view.board, scene.view.hand
    loss = view.last_loss if board.trick.number == 1 and view.seat is None else None
    seats_top = BAND + _CENTRE + _HEADINGS
    bottom = seats_top + ROW * len(scene.players)
    canvas = Canvas(bottom + (_NEWS if loss else _hand_height(hand)) + 14, art.cloth())
    picture_parts.band(canvas, f"Round {board.round}", f"Trick {board.trick.number}")
    alt = _centre(canvas, scene)
    for heading, x in (
        ("Lives", _LIVES_X),
        ("Hand", _HAND_X),
        ("Reserve", _RESERVE_X + 8),
        ("Trick", _TRICK_X),
    ):
        caption(canvas, heading, x, seats_top - 26)
    for row, seat in enumerate(scene.seats_with(board.trick.order)):
        _seat(canvas, scene, seat, seats_top + row * ROW)
    if loss:
        _news(canvas, scene, loss, bottom)
    if hand:
        _hand(canvas, "Your hand", hand, (), bottom)
        alt += f" Your hand, in order: {story.spaced(hand)}."
    return canvas.picture(alt)


def preview(hand: Cards, marked: Container[int], after: Cards) -> Picture:
    """A hand with the cards to play marked, and the hand that they leave."""
    split = MARGIN + _hand_height(hand)
    canvas = Canvas(split + (_hand_height(after) or 80) + 14, art.cloth())
    _hand(canvas, "You play", hand, marked, MARGIN - 10)
    _hand(canvas, "That leaves" if after else "That empties your hand", after, (), split)
    return canvas.picture(
        f"Your hand is {story.spaced(hand)}. This play leaves {story.spaced(after) or 'nothing'}."
    )


def result(scene: Scene[View]) -> Picture:
    loss, bottom = scene.view.last_loss, BAND + MARGIN + ROW * len(scene.players)
    assert loss is not None
    canvas = Canvas(bottom + _NEWS + 14, art.cloth())
    scores = ["loses" if seat in loss.beaten else "wins" for seat in scene.seats]
    alt = picture_parts.standings(canvas, scene, "Krass Kariert", scores)
    _news(canvas, scene, loss, bottom)
    return canvas.picture(alt)


def _played(canvas: Canvas, play: Played, width: int, x: int, y: int) -> None:
    for index, (card, number) in enumerate(zip(play.cards, play.numbers, strict=True)):
        offset = (2 * index + 1 - len(play.cards)) * (width + width // 16) // 2
        canvas.put(art.card(card, width, number if card == X else None), x + offset, y)


def _centre(canvas: Canvas, scene: Scene[View]) -> str:
    """Returns what it shows, in words."""
    view, trick, y = scene.view, scene.view.board.trick, BAND + _CENTRE // 2
    best = next(iter(trick.combinations), None)
    if view.board.to_draw:
        heading, words = "Drawing", f"{view.board.to_draw} to place"
        aside = scene.players[trick.winner].drawn
        card = art.card(view.drawn, 116) if view.drawn else picture_parts.card_back(116, Ink.PLUM)
        canvas.put(card, 540, y)
    elif best:
        heading, words = "To beat", story.combination(best.numbers, best.numbers)
        aside = f"Winner draws {trick.draws}" if trick.draws else scene.players[best.seat].drawn
        _played(canvas, best, 108, 550, y)
    else:
        heading, words = "To beat", "Nothing yet"
        aside = f"Winner draws {trick.draws}" if trick.draws else "Any play will do"
        canvas.panel((496, y - 76, 604, y + 76), Ink.AUBERGINE, Ink.PLUM, radius=12)
    canvas.text(heading.upper(), MARGIN + 6, y - 58, Size.LABEL, Ink.GOLD)
    canvas.text(words, MARGIN + 6, y, Size.BODY if len(words) > 11 else Size.TITLE, face=Face.SERIF)
    canvas.text(aside, MARGIN + 6, y + 58, Size.LABEL, Ink.MIST, width=330)
    return f"{heading}: {words}."


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    view, board = scene.view, scene.view.board
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=178)
    canvas.put(art.heart(alive=board.lives[seat] > 0), _LIVES_X - 16, y)
    canvas.text(str(board.lives[seat]), _LIVES_X + 10, y)
    canvas.text(str(view.hand_sizes[seat]), _HAND_X, y, Size.TITLE, align="centre", face=Face.SERIF)
    for index, card in enumerate(board.reserves[seat]):
        canvas.put(art.card(card, 46), _RESERVE_X - 25 + index * 50, y)
    match next((turn for turn in board.trick.turns if turn.seat == seat), None):
        case Played() as play:
            _played(canvas, play, 48, _TRICK_X, y)
        case TookReserve(_, card):
            canvas.put(tag(f"took {NAMES[card]}", Ink.AUBERGINE, Ink.MIST, width=156), _TRICK_X, y)
        case None if seat not in board.trick.order:
            canvas.put(tag("SAFE", Ink.GREEN), _TRICK_X, y)


def _news(canvas: Canvas, scene: Scene[View], loss: RoundLost, top: int) -> None:
    canvas.panel((MARGIN, top + 6, RIGHT, top + _NEWS - 10), Ink.PAPER)
    outcome = "everyone else wins" if loss.beaten else "a life is lost"
    canvas.text(
        f"Round {loss.round}: {outcome}".upper(), MARGIN + 24, top + 42, Size.LABEL, Ink.BRONZE
    )
    names = listed(scene.players[seat].drawn for seat in loss.losers)
    used = canvas.text(names, MARGIN + 24, top + 96, ink=Ink.SUMI, width=290)
    canvas.text(story.CAUSES[loss.cause], MARGIN + 34 + used, top + 96, ink=Ink.RED)


def _per_row(hand: Cards) -> int:
    return len(hand) if len(hand) <= 10 else (len(hand) + 1) // 2


def _hand_height(hand: Cards) -> int:
    return 56 + _HAND_ROW * (1 + (len(hand) > 10)) if hand else 0


def _hand(canvas: Canvas, title: str, hand: Cards, marked: Container[int], top: int) -> None:
    canvas.text(title.upper(), MARGIN + 6, top + 28, Size.LABEL, Ink.GOLD)
    step = min(82, 710 // max(1, _per_row(hand)))
    for index, card in enumerate(hand):
        row, column = divmod(index, _per_row(hand))
        x, y = 20 + step // 2 + column * step, top + 120 + row * _HAND_ROW
        if index in marked:
            canvas.panel((x - step // 2, y - 68, x + step // 2 + 1, y + 100), Ink.GREEN, radius=10)
        canvas.put(art.card(card, step - 6), x, y)
        caption(canvas, str(index + 1), x, y + 78, Ink.PAPER if index in marked else Ink.MIST)
    if len(hand) > 10:
        canvas.text("the row goes on below", RIGHT, top + 28, Size.LABEL, Ink.MIST, "right")
