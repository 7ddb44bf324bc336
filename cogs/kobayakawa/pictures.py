"""Kobayakawa's table and hand, laid out."""

from functools import cache

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, ROW, caption, card_back, tag
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture
from bot.messages.words import counted, listed
from cogs.kobayakawa import art, story
from engines.kobayakawa.board import Board, Phase
from engines.kobayakawa.events import RoundWon
from engines.kobayakawa.view import View

_CENTRE = 316
_HEADINGS = 44
_SHOWDOWN = 216
_KAMONS_X, _DISCARD_X, _STANCE_X = 372, 512, 644


@cache
def cover() -> Picture:
    canvas = picture_parts.lid(art.cloth(), art.waves, "Kobayakawa")
    for x, value in ((235, 4), (515, 15)):
        canvas.put(art.card(value, 116), x, 200)
    canvas.put(art.card(8, 126, kobayakawa=True), MIDDLE, 200)
    for x, y in ((104, 222), (66, 172), (646, 222), (684, 172)):
        canvas.put(art.kamon(64), x, y)
    return canvas.picture("Kobayakawa: three cards and some gold coins on a pattern of waves.")


def table(scene: Scene[View]) -> Picture:
    """The table as the scene's viewer sees it, so with their own cards if they have any."""
    view, board, win = scene.view, scene.view.board, scene.view.last_win
    # A player's own picture is for deciding, and leaves the last showdown to the text.
    showdown = win if view.seat is None and win and win.shown else None
    seats_top = BAND + _CENTRE + _HEADINGS
    bottom = seats_top + ROW * len(scene.players)
    canvas = Canvas(bottom + (_SHOWDOWN if showdown else 0) + 14, art.cloth())
    phase = "Fight" if board.phase is Phase.FIGHT else "Draw"
    picture_parts.band(canvas, f"Round {board.round} of {board.rounds}", f"{phase} phase")
    if view.hand:
        _own_centre(canvas, view)
    else:
        _public_centre(canvas, board)
    for heading, x in (("Kamons", _KAMONS_X - 14), ("Discard", _DISCARD_X)):
        caption(canvas, heading, x, seats_top - 26)
    for row, seat in enumerate(scene.seats_with(board.order)):
        _seat(canvas, scene, seat, seats_top + row * ROW)
    if showdown:
        _showdown(canvas, scene, showdown, bottom)
    mine = f" You hold {listed(view.hand)}." if view.hand else ""
    return canvas.picture(
        f"Round {board.round}. The Kobayakawa is {board.kobayakawa} "
        f"and the pot holds {counted(board.pot, 'kamon')}.{mine}"
    )


def result(scene: Scene[View]) -> Picture:
    win, kamons = scene.view.last_win, scene.view.board.kamons
    assert win is not None
    bottom = BAND + MARGIN + ROW * len(scene.players)
    canvas = Canvas(bottom + (_SHOWDOWN if win.shown else 0) + 14, art.cloth())
    scores = [counted(count, "kamon") if count else "out" for count in kamons]
    alt = picture_parts.standings(canvas, scene, "Kobayakawa", scores)
    if win.shown:
        _showdown(canvas, scene, win, bottom)
    return canvas.picture(alt)


def _public_centre(canvas: Canvas, board: Board) -> None:
    y = BAND + 180
    caption(canvas, "Kobayakawa", MIDDLE, BAND + 36, Ink.GOLD)
    canvas.put(art.card(board.kobayakawa, 168, kobayakawa=True), MIDDLE, y)
    caption(canvas, "Replaced" if board.replaced else "Deck", 140, BAND + 36)
    if board.replaced:
        _replaced(canvas, board, 140, y)
    else:
        canvas.put(card_back(120, Ink.INDIGO), 140, y)
    _pot(canvas, board, 614)


def _own_centre(canvas: Canvas, view: View) -> None:
    board, y = view.board, BAND + 180
    two = len(view.hand) == 2
    caption(canvas, "Your cards" if two else "Your card", 176 if two else 140, BAND + 36, Ink.PAPER)
    for card, x in zip(view.hand, (98, 254) if two else (140,), strict=True):
        canvas.put(art.card(card, 148 if two else 168), x, y)
    x = 446 if two else MIDDLE
    caption(canvas, "Kobayakawa", x, BAND + 36, Ink.GOLD)
    canvas.put(art.card(board.kobayakawa, 148, kobayakawa=True), x, y)
    _pot(canvas, board, 644 if two else 614)


def _replaced(canvas: Canvas, board: Board, x: int, y: int) -> None:
    rows = [row for row in (board.replaced[:3], board.replaced[3:]) if row]
    for number, row in enumerate(rows):
        for column, card in enumerate(row):
            at = x + (2 * column + 1 - len(row)) * 38, y + (2 * number + 1 - len(rows)) * 54
            canvas.put(art.card(card, 68), *at)


def _pot(canvas: Canvas, board: Board, x: int) -> None:
    caption(canvas, "Pot", x, BAND + 36)
    coins = min(board.pot, 7)
    step = min(40, 96 // max(1, coins - 1))
    for coin in range(coins):
        canvas.put(art.kamon(72), x + (2 * coin + 1 - coins) * step // 2, BAND + 134)
    canvas.text(str(board.pot), x, BAND + 228, Size.FIGURE, Ink.GOLD, "centre", Face.SERIF)


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    board = scene.view.board
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=236)
    canvas.put(art.kamon(46), _KAMONS_X - 36, y)
    canvas.text(str(board.kamons[seat]), _KAMONS_X - 4, y, Size.TITLE, face=Face.SERIF)
    if discard := board.discards[seat]:
        canvas.put(art.card(discard, 52), _DISCARD_X, y)
    if seat not in board.order:
        canvas.put(tag("OUT", Ink.NIGHT, Ink.MIST), _STANCE_X, y)
    elif seat in board.fighters:
        canvas.put(tag("FIGHT", Ink.RED), _STANCE_X, y)
    elif seat in board.passed:
        canvas.put(tag("pass", Ink.NIGHT, Ink.MIST), _STANCE_X, y)
    else:
        drawing = seat == board.to_move and board.phase is Phase.DISCARD
        for offset in (-26, 26) if drawing else (0,):
            canvas.put(card_back(46, Ink.INDIGO), _STANCE_X + offset, y)


def _showdown(canvas: Canvas, scene: Scene[View], win: RoundWon, top: int) -> None:
    canvas.panel((MARGIN, top + 6, RIGHT, top + _SHOWDOWN - 10), Ink.PAPER)
    left, cards = MARGIN + 24, len(win.shown)
    used = canvas.text(f"ROUND {win.round}", left, top + 42, Size.LABEL, Ink.BRONZE)
    winner = scene.players[win.winner].drawn
    room = RIGHT - 24 - cards * 58 - left
    canvas.text(f"+{win.pot}", left + used + 18, top + 42, Size.LABEL, Ink.BRONZE)
    canvas.text(winner, left, top + 90, Size.BODY, Ink.SUMI, width=room - 12)
    for index, (seat, card) in enumerate(win.shown):
        x = left + room + index * 58 + 29
        won = seat == win.winner
        canvas.panel((x - 28, top + 28, x + 28, top + 108), Ink.RED if won else Ink.LINEN, radius=8)
        canvas.text(
            str(card), x, top + 68, Size.BODY, Ink.PAPER if won else Ink.SUMI, "centre", Face.SERIF
        )
    canvas.text(story.arithmetic(win), left, top + 160, Size.BODY, Ink.RED, face=Face.SERIF)
