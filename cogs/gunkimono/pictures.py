"""Gunkimono's pictures other than the board: tracks, players, tiles and the result."""

from dataclasses import replace
from functools import cache

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments, picture_parts
from bot.gamekit.picture_parts import BAND, ROW, caption
from bot.gamekit.scene import NAME_WIDTH, Scene
from bot.messages.blocks import Picture, lines, sentences
from bot.messages.language import Language
from cogs.gunkimono import art, names, position
from cogs.gunkimono.battlefield import description, mark_last_turn, with_room_below
from engines.gunkimono.board import Board
from engines.gunkimono.events import Ended
from engines.gunkimono.tiles import TROOPS
from engines.gunkimono.view import View

_TRAY = 108
_SCORE_ROW, _BANNER_ROW = 56, 76
_HONOR_X, _HONOR_STEP = 316, 92


@cache
def cover(say: Language) -> Picture:
    canvas = picture_parts.lid(art.CLOTH, "Gunkimono")
    for troop, x, y in zip(
        TROOPS, (82, 196, 310, 554, 668), (216, 180, 216, 180, 216), strict=True
    ):
        canvas.put(art.square(troop, 112), x, y)
    canvas.put(art.stronghold(136), 432, 196)
    return canvas.picture(say("Gunkimono: tiles of five kinds of troops, and a castle."))


def table(scene: Scene[View]) -> Picture:
    """Draw the board, the scores, and the viewer's tiles unless the viewer is a spectator."""
    view, board, say = scene.view, scene.view.board, scene.say
    scores = _SCORE_ROW * (len(scene.players) // 2 + 1)
    canvas, top = with_room_below(board, scores + (_TRAY if view.hand else 0) + 4)
    mark_last_turn(canvas, view)
    for seat in scene.seats:
        _score(canvas, scene, seat, top)
    x, y = _cell(len(scene.players), top)
    draws_left = names.draws_left(board, say)
    canvas.text(draws_left, x + 174, y + 26, Size.LABEL, Ink.MIST, "centre")
    for slot, tile in enumerate(view.hand):
        canvas.put(art.large_tile(tile, 92), MIDDLE + (slot - 1) * 236, top + scores + _TRAY // 2)
    points = ", ".join(
        f"{p.plain} {army.points}" for p, army in zip(scene.players, board.armies, strict=True)
    )
    return canvas.picture(
        sentences(description(board, say), say("Points: {points}.", points=points), draws_left)
    )


def with_row(board: Board, say: Language) -> Picture:
    canvas, top = with_room_below(board, _TRAY + 4)
    _row(canvas, board, top)
    row = say("The row: {tiles}.", tiles=names.numbered(board.row, say))
    picture = canvas.picture(sentences(description(board, say), row))
    return replace(picture, text=lines(position.squares(board, say), picture.alt))


def banners(scene: Scene[View], end: Ended) -> Canvas:
    """Draw each player's banners turned over, and the final board if there is room."""
    view, say = scene.view, scene.say
    holders = [seat for seat in scene.seats if end.banners[seat]]
    cause = say("The end tile came up.") if end.by_end_tile else say("Nobody could place a tile.")
    room = _BANNER_ROW * len(holders)
    headline = say("The banners are turned over") if holders else say("Nobody has a banner")
    canvas = moments.stage(art.CLOTH, room, headline, "", cause)
    for row, seat in enumerate(holders):
        top, army, values = (
            moments.TOP + row * _BANNER_ROW,
            view.board.armies[seat],
            end.banners[seat],
        )
        canvas.panel((MARGIN, top, RIGHT, top + _BANNER_ROW - 6), art.SOOT, radius=14)
        y = top + _BANNER_ROW // 2 - 3
        canvas.text(scene.players[seat].drawn, MARGIN + 16, y, width=NAME_WIDTH)
        for index, ((troop, _), value) in enumerate(zip(army.banners, values, strict=True)):
            canvas.put(art.banner(troop, 44, str(value)), 256 + 50 * index, y + 2)
        rise = f"{army.points - sum(values)} → {army.points}"
        canvas.text(rise, RIGHT - 16, y, ink=Ink.GOLD, align="right")
    if scene.brief:
        return canvas
    board, top = with_room_below(view.board, canvas.height)
    mark_last_turn(board, view)
    board.paste(canvas.picture(""), top)
    return board


def honor(scene: Scene[View]) -> Picture:
    """Draw each player's honor, banners and small tiles for each troop, and the row."""
    view, board, rules, say = scene.view, scene.view.board, scene.view.board.rules, scene.say
    top, bottom = BAND + 136, BAND + 136 + ROW * len(scene.players)
    canvas = Canvas(bottom + 100 + _TRAY, art.CLOTH)
    picture_parts.band(canvas, say("Honor"))
    for row, x in zip((*rules.stronghold_rows, rules.banner_row), (380, 510, 644), strict=True):
        canvas.put(art.banner(None, 28) if row == rules.banner_row else art.stronghold(46), x, 34)
        canvas.text(str(row), x + 28, 34, Size.BODY, Ink.GOLD)
    canvas.text(say("Banners left").upper(), MARGIN + 6, BAND + 108, Size.LABEL, Ink.MIST)
    for troop in TROOPS:
        x, spare = (
            _HONOR_X + troop * _HONOR_STEP,
            rules.banners_per_troop - board.banners_taken(troop),
        )
        canvas.put(art.square(troop, 76), x, BAND + 48)
        caption(canvas, str(spare), x, BAND + 108)
    for seat in scene.seats:
        y = picture_parts.seat_row(canvas, scene, seat, top + seat * ROW, NAME_WIDTH + 20)
        _honors(canvas, view, seat, y)
    canvas.put(art.marker(), MARGIN + 22, bottom + 24)
    canvas.text(say("still has that small tile"), MARGIN + 48, bottom + 24, Size.LABEL, Ink.MIST)
    canvas.text(say("The row").upper(), MARGIN + 6, bottom + 76, Size.LABEL, Ink.GOLD)
    _row(canvas, board, bottom + 96)
    alt = say("Each player's honor, banners and small tiles, and the row.")
    return replace(canvas.picture(alt), text=position.armies(scene))


def _honors(canvas: Canvas, view: View, seat: int, y: int) -> None:
    """Draw one player's honor for each troop, or its banner, with the value if that is known."""
    army = view.board.armies[seat]
    values = dict(zip((troop for troop, _ in army.banners), view.banners[seat] or (), strict=False))
    for troop in TROOPS:
        x = _HONOR_X + troop * _HONOR_STEP
        if army.exhausted(troop):
            canvas.put(art.banner(troop, 40, str(values.get(troop, "?"))), x - 10, y)
        else:
            canvas.text(str(army.honor[troop]), x - 10, y, align="centre", face=Face.SERIF)
        if troop in army.smalls:
            canvas.put(art.marker(), x + 28, y + 8)


def _cell(number: int, top: int) -> tuple[int, int]:
    row, column = divmod(number, 2)
    return MARGIN + column * 354, top + row * _SCORE_ROW


def _score(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    (left, upper), army = _cell(seat, top), scene.view.board.armies[seat]
    to_move, y = scene.view.to_move == seat, upper + 26
    canvas.panel(
        (left, upper, left + 348, upper + 52), art.EARTH, Ink.GOLD if to_move else None, 14
    )
    canvas.put(art.seat_badge(seat), left + 28, y)
    known = scene.view.banners[seat]
    points = f"{army.points}+{sum(known) if known else '?'}" if army.banners else str(army.points)
    size, face = (Size.LABEL, Face.SANS) if army.banners else (Size.BODY, Face.SERIF)
    used = canvas.text(points, left + 340, y, size, Ink.GOLD, "right", face)
    picture_parts.nameplate(canvas, scene.players[seat], left + 58, y, max(NAME_WIDTH, 274 - used))


def _row(canvas: Canvas, board: Board, top: int) -> None:
    for slot, tile in enumerate(board.row):
        x, y = MIDDLE + (slot - 1) * 240, top + _TRAY // 2
        canvas.text(str(slot + 1), x - 98, y, Size.BODY, Ink.GOLD, "centre")
        canvas.put(art.large_tile(tile, 92), x + 16, y)
