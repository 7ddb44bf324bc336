"""Gunkimono's pictures other than the board: tracks, players, tiles and the result."""

from collections.abc import Sequence
from functools import cache

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, ROW, caption
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture
from cogs.gunkimono import art, story
from engines.gunkimono.board import Board
from engines.gunkimono.tiles import TROOPS, Tile
from engines.gunkimono.view import View

_TRACKS = 372
_TRACK_LENGTH = 208
_TRACK_WIDTH = 122
_TRAY = 176


@cache
def cover() -> Picture:
    canvas = picture_parts.lid(art.cloth(), art.tortoiseshell, "Gunkimono")
    for troop, x, y in zip(
        TROOPS, (82, 196, 310, 554, 668), (216, 180, 216, 180, 216), strict=True
    ):
        canvas.put(art.square(troop, 112), x, y)
    canvas.put(art.stronghold(136), 432, 196)
    return canvas.picture("Gunkimono: tiles of five kinds of troops, and a castle.")


def camp(scene: Scene[View]) -> Picture:
    """The honor tracks, the players and the row."""
    board = scene.view.board
    bottom = BAND + _TRACKS + ROW * len(scene.players)
    canvas = Canvas(bottom + _TRAY + 10, art.cloth())
    picture_parts.band(canvas, "Honor", story.nearness(board))
    _tracks(canvas, board, scene.view.seat)
    for seat in scene.seats:
        _seat(canvas, scene, seat, BAND + _TRACKS + seat * ROW)
    _tray(canvas, "The row", board.row, bottom)
    return canvas.picture(f"Honor tracks, scores and the row. {story.nearness(board)}.")


def tray(title: str, tiles: Sequence[Tile]) -> Picture:
    canvas = Canvas(_TRAY + 14, art.cloth())
    _tray(canvas, title, tiles, 4)
    return canvas.picture(f"{title}: {'; '.join(map(story.tile_name, tiles))}.")


def result(scene: Scene[View]) -> Picture:
    view = scene.view
    holders = [seat for seat in scene.ranking if view.banners[seat]]
    bottom = BAND + MARGIN + ROW * len(scene.players)
    canvas = Canvas(bottom + (50 + 110 * len(holders) if holders else 0) + 14, art.cloth())
    alt = picture_parts.standings(
        canvas, scene, "Gunkimono", [str(army.points) for army in view.board.armies]
    )
    if holders:
        caption(canvas, "Banners revealed", MIDDLE, bottom + 24, Ink.GOLD)
    for row, seat in enumerate(holders):
        y, values = bottom + 104 + row * 110, view.banners[seat] or ()
        picture_parts.nameplate(canvas, scene.players[seat], MARGIN + 6, y, 300)
        for index, ((troop, _), value) in enumerate(
            zip(view.board.armies[seat].banners, values, strict=True)
        ):
            canvas.put(art.banner(troop, 64, str(value)), 390 + index * 76, y)
    return canvas.picture(alt)


def _tracks(canvas: Canvas, board: Board, viewer: int | None) -> None:
    """A bar for each player and troop, rising past the strongholds' rows to the banners."""
    rules, left, floor = board.rules, RIGHT - 5 * _TRACK_WIDTH, BAND + 92 + _TRACK_LENGTH

    def level(honor: int) -> int:
        return floor - _TRACK_LENGTH * honor // rules.banner_row

    for row in (*rules.stronghold_rows, rules.banner_row):
        canvas.put(
            art.banner(None, 28) if row == rules.banner_row else art.stronghold(44),
            MARGIN + 20,
            level(row),
        )
        canvas.text(str(row), left - 8, level(row), Size.LABEL, align="right")
    lane = min(40, (_TRACK_WIDTH - 12) // rules.players)
    for troop in TROOPS:
        x = left + troop * _TRACK_WIDTH + _TRACK_WIDTH // 2
        canvas.fill((x - 57, level(rules.banner_row), x + 57, floor), Ink.EARTH)
        spare = rules.banners_per_troop - board.banners_taken(troop)
        canvas.put(art.square(troop, 64), x - 26, BAND + 48)
        for index in range(spare):
            canvas.put(art.banner(None, 16), x + 17 + index * 17, BAND + 48)
        for row in (*rules.stronghold_rows, rules.banner_row):
            canvas.fill((x - 57, level(row) - 1, x + 57, level(row) + 2), Ink.MIST)
        for seat, army in enumerate(board.armies):
            middle, top = x + (2 * seat + 1 - rules.players) * lane // 2, level(army.honor[troop])
            canvas.fill(
                (middle - lane // 2 + 2, top, middle + lane // 2 - 2, floor), art.INKS[troop]
            )
            canvas.fill(
                (middle - lane // 2 + 1, top - 3, middle + lane // 2 - 1, top + 4), Ink.PAPER
            )
            canvas.text(
                str(seat + 1),
                middle,
                floor + 28,
                Size.LABEL,
                Ink.GOLD if seat == viewer else Ink.MIST,
                "centre",
            )


def _seat(canvas: Canvas, scene: Scene[View], seat: int, top: int) -> None:
    army = scene.view.board.armies[seat]
    y = picture_parts.seat_row(canvas, scene, seat, top, name_width=200, badge=art.seat_badge(seat))
    for troop in army.smalls:
        canvas.put(art.square(troop, 42), 352 + troop * 42, y)
    if army.banners:
        canvas.put(art.banner(None, 28), 570, y)
        canvas.text(str(len(army.banners)), 587, y, Size.LABEL)
    canvas.text(str(army.points), RIGHT - 16, y, Size.TITLE, Ink.GOLD, "right", Face.SERIF)


def _tray(canvas: Canvas, title: str, tiles: Sequence[Tile], top: int) -> None:
    canvas.text(title.upper(), MARGIN + 6, top + 26, Size.LABEL, Ink.GOLD)
    for slot, tile in enumerate(tiles):
        canvas.put(art.large_tile(tile, 106), MIDDLE + (slot - 1) * 240, top + 110)
