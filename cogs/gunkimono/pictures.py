"""Gunkimono's pictures other than the board: tracks, players, tiles and the result."""

from collections.abc import Sequence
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
from bot.messages.markup import as_plain_text
from cogs.gunkimono import art, names, position, tracks
from cogs.gunkimono.battlefield import (
    Overlay,
    description,
    lay_over,
    mark_last_turn,
    with_room_below,
)
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.events import Ended
from engines.gunkimono.tiles import TROOPS, Tile
from engines.gunkimono.view import View

_TRAY = 142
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
    """Draw the board and the scores, and for a player their honor and their tiles."""
    view, board, say = scene.view, scene.view.board, scene.say
    scores = _SCORE_ROW * (len(scene.players) // 2 + 1)
    own = 0 if view.seat is None else tracks.STRIP + _TRAY
    canvas, top = with_room_below(board, scores + own + 4)
    mark_last_turn(canvas, view)
    for seat in scene.seats:
        _score(canvas, scene, seat, top)
    x, y = _cell(len(scene.players), top)
    draws_left = names.draws_left(board, say)
    canvas.text(draws_left, x + 174, y + 26, Size.LABEL, Ink.MIST, "centre")
    alt = sentences(description(board, say), say("{choice}.", choice=draws_left))
    if view.seat is None:
        return canvas.picture(alt)
    tracks.strip(canvas, board, view.seat, top + scores)
    _tray(canvas, say("Your tiles"), view.hand, top + scores + tracks.STRIP)
    held = say("Your tiles: {tiles}.", tiles=names.numbered(view.hand, say))
    return canvas.picture(sentences(held, position.own_honor(board, view.seat, say), alt))


def choosing(board: Board, overlay: Overlay, say: Language) -> Picture:
    """Draw the board with what is being chosen on it, above the mover's honor."""
    canvas, top = with_room_below(board, tracks.STRIP + 4, framed=board.phase is not Phase.PLACE)
    lay_over(canvas, board, overlay)
    tracks.strip(canvas, board, board.seat, top)
    told = [
        say("{heading}: {words}.", heading=letter, words=names.placement(place, say))
        for letter, place in overlay.ghosts.items()
        if letter
    ] or [description(board, say)]
    honor = position.own_honor(board, board.seat, say)
    return replace(canvas.picture(sentences(*told, honor)), text=lines(*told))


def scoring(board: Board, say: Language, *, brief: bool) -> Picture:
    """Draw the tile where it would lie, above the tracks that its honor would climb."""
    assert board.last is not None
    canvas, top = with_room_below(board, tracks.STRIP + 4 if brief else tracks.TRACKS)
    if brief:
        tracks.strip(canvas, board, board.seat, top)
    else:
        tracks.tracks(canvas, board, board.yields(board.last), top, say)
    honor = position.own_honor(board, board.seat, say)
    return canvas.picture(sentences(description(board, say), honor))


def with_row(board: Board, say: Language) -> Picture:
    canvas, top = with_room_below(board, tracks.STRIP + _TRAY + 4)
    tracks.strip(canvas, board, board.seat, top)
    _tray(canvas, say("The row"), board.row, top + tracks.STRIP)
    row = say("The row: {tiles}.", tiles=names.numbered(board.row, say))
    return replace(canvas.picture(sentences(row, description(board, say))), text=row)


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
    canvas = Canvas(bottom + 60 + _TRAY, art.CLOTH)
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
    _tray(canvas, say("The row"), board.row, bottom + 56)
    words = position.armies(scene)
    return replace(canvas.picture(as_plain_text(words)), text=words)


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
    right = left + 340
    if army.banners:  # whose worth only their holder knows
        known = scene.view.banners[seat]
        worth = str(sum(known)) if known else "?"
        right -= canvas.text(worth, right, y, Size.LABEL, Ink.MIST, "right") + 26
        canvas.put(art.banner(None, 20), right + 14, y)
    size = Size.LABEL if army.banners else Size.BODY
    right -= canvas.text(str(army.points), right, y, size, Ink.GOLD, "right", Face.SERIF)
    width = right - left - 66
    picture_parts.nameplate(canvas, scene.players[seat], left + 58, y, width)


def _tray(canvas: Canvas, title: str, tiles: Sequence[Tile], top: int) -> None:
    canvas.text(title.upper(), MARGIN + 6, top + 20, Size.LABEL, Ink.GOLD)
    for slot, tile in enumerate(tiles):
        x, y = MIDDLE + (slot - 1) * 240, top + 90
        canvas.text(str(slot + 1), x - 98, y, Size.BODY, Ink.GOLD, "centre")
        canvas.put(art.large_tile(tile, 88), x + 16, y)
