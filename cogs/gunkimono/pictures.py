"""Gunkimono's pictures: the cover, the table and the banners' reveal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments
from bot.gamekit.scene import NAME_WIDTH, Scene
from bot.messages.blocks import Picture, lines, sentences
from bot.messages.language import Language
from cogs.gunkimono import armies, art, battlefield, names, position
from cogs.gunkimono.battlefield import Castle, Layout, Overlay
from engines.gunkimono.board import Board
from engines.gunkimono.events import Ended
from engines.gunkimono.moves import Build, Place
from engines.gunkimono.tiles import TROOPS, Tile
from engines.gunkimono.view import View

_BANNER_ROW = 76
_TRAY_X, _TRAY, _SLOT = 676, 344, 100


def cover_pieces(canvas: Canvas, say: Language) -> str:
    for troop, x, y in zip(
        TROOPS, (82, 196, 310, 554, 668), (216, 180, 216, 180, 216), strict=True
    ):
        canvas.put(art.square(troop, 112), x, y)
    canvas.put(art.stronghold(136), 432, 196)
    return say("Gunkimono: tiles of five kinds of troops, and a castle.")


def table(
    scene: Scene[View], board: Board | None = None, overlay: Overlay | None = None, tile: Tile = ()
) -> Picture:
    """Draw the board with the tiles and the armies, as it is or as a turn would leave it.

    `tile` is the viewer's that is being placed.
    """
    view, say, board = scene.view, scene.say, board or scene.view.board
    overlay, layout = _with_hint(scene, overlay or Overlay()), Layout(board.rules.printed)
    castles = tuple(
        Castle(square, armies.castle(scene, seat, layout.side), player.you)
        for seat, player in enumerate(scene.players)
        for square in board.armies[seat].strongholds
    )
    bottom = battlefield.HEIGHT + armies.height(len(scene.players))
    canvas = battlefield.board_image(
        board.rules.printed, board.field, castles, honor=board.rules.honor_by_group
    ).copy(bottom + 42)
    if board.last and not overlay.ghosts:
        layout.mark_last(canvas, board.last)
    layout.lay_over(canvas, overlay)
    if view.seat is not None:
        _tray(canvas, say("Hand"), view.hand, 0, tile)
    _tray(canvas, say("Row", context="of open tiles"), board.row, _TRAY)
    armies.draw(canvas, scene, board, battlefield.HEIGHT)
    draws_left = names.draws_left(board, say)
    canvas.text(draws_left, MIDDLE, bottom + 18, Size.LABEL, Ink.MIST, "centre")
    told = [
        say("{heading}: {words}.", heading=letter, words=names.placement(place, say))
        for letter, place in overlay.ghosts.items()
        if letter
    ] or [position.last_tile(board, say)]
    if view.hand:
        told.append(say("Your tiles: {tiles}.", tiles=names.numbered(view.hand, say)))
    told.append(say("The row: {tiles}.", tiles=names.numbered(board.row, say)))
    honor = [position.honor_of(scene, board, seat) for seat in scene.seats]
    picture = canvas.picture(sentences(*told, say("{choice}.", choice=draws_left), *honor))
    return replace(picture, text=lines(*told, *honor) if board is not view.board or tile else "")


def _with_hint(scene: Scene[View], overlay: Overlay) -> Overlay:
    """Add the place or the site that a hint names."""
    match scene.hinted:
        case Place() as place if all(
            (place.tile, place.squares) != (g.tile, g.squares) for g in overlay.ghosts.values()
        ):
            return overlay._replace(ghosts={**overlay.ghosts, "?": place})
        case Build(square) if not overlay.dots:
            return overlay._replace(dots=[square])
    return overlay


def _tray(canvas: Canvas, title: str, tiles: Sequence[Tile], top: int, chosen: Tile = ()) -> None:
    canvas.sentence(
        title.upper(), _TRAY_X, top + 18, Size.LABEL, Ink.GOLD, "centre", Face.SANS, 144
    )
    for slot, tile in enumerate(tiles):
        y = top + 96 + slot * _SLOT
        if tile == chosen:
            canvas.panel((_TRAY_X - 73, y - 54, _TRAY_X + 73, y + 42), Ink.GOLD, radius=12)
        canvas.put(art.large_tile(tile, 64), _TRAY_X, y)
        canvas.put(art.badge(str(slot + 1), 40), _TRAY_X, y - 38)


def banners(scene: Scene[View], end: Ended) -> Canvas:
    """Draw each player's banners turned over."""
    view, say = scene.view, scene.say
    holders = [seat for seat in scene.seats if end.banners[seat]]
    cause = say("The end tile came up.") if end.by_end_tile else say("Nobody could place a tile.")
    room = _BANNER_ROW * len(holders)
    headline = say("The banners are turned over") if holders else say("Nobody has a banner")
    canvas = moments.stage(art.CLOTH, room, headline, "", cause)
    for row, seat in enumerate(holders):
        top = moments.TOP + row * _BANNER_ROW
        army, values = view.board.armies[seat], end.banners[seat]
        canvas.panel((MARGIN, top, RIGHT, top + _BANNER_ROW - 6), art.SOOT, radius=14)
        y = top + _BANNER_ROW // 2 - 3
        canvas.text(scene.players[seat].drawn, MARGIN + 16, y, width=NAME_WIDTH)
        for index, ((troop, _), value) in enumerate(zip(army.banners, values, strict=True)):
            canvas.put(art.banner(troop, 44, str(value)), 256 + 50 * index, y + 2)
        rise = f"{army.points - sum(values)} → {army.points}"
        canvas.text(rise, RIGHT - 16, y, ink=Ink.GOLD, align="right")
    return canvas
