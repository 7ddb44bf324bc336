"""The part of the picture that has every player's points, income, honor and banners."""

from bot.drawing.canvas import WIDTH, Canvas
from bot.drawing.lettering import Face, Size, drawable
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sprite
from bot.gamekit.picture_parts import caption
from bot.gamekit.scene import NAME_WIDTH, Scene
from cogs.gunkimono import art
from engines.gunkimono.board import Board
from engines.gunkimono.tiles import TROOPS
from engines.gunkimono.view import View

_ROW = 46
_LEFT, _POINTS_X, _INCOME_X, _HONOR_X, _HONOR_STEP = 10, 280, 366, 450, 64


def height(players: int) -> int:
    return _ROW * (players + 1)


def castle(scene: Scene[View], seat: int, size: int) -> Sprite:
    """Draw a player's stronghold, with two letters of their name, or else their seat's number."""
    initials = [(drawable(player.name) or "")[:2].capitalize() for player in scene.players]
    initials = [letters if letters.isascii() else letters[0] for letters in initials]
    unique = initials[seat].isalpha() and initials.count(initials[seat]) == 1
    initial = initials[seat] if unique else str(seat + 1)
    return art.stronghold(size, initial, yours=scene.players[seat].you)


def draw(canvas: Canvas, scene: Scene[View], board: Board, top: int) -> None:
    """Draw the honor that strongholds and a banner need, and beneath that a row for each player."""
    rules, y = board.rules, top + _ROW // 2 - 2
    for index, row in enumerate((*rules.stronghold_rows, rules.banner_row)):
        x = _LEFT + 18 + index * 80
        canvas.put(art.banner(None, 24) if row == rules.banner_row else art.stronghold(36), x, y)
        canvas.text(str(row), x + 18, y, Size.LABEL, Ink.GOLD)
    caption(canvas, scene.say("Pts", context="column"), _POINTS_X + 8, y)
    canvas.put(art.stronghold(40), _INCOME_X + 8, y)
    for troop in TROOPS:
        canvas.put(art.square(troop, _ROW - 2), _HONOR_X + troop * _HONOR_STEP, y)
    for seat in scene.seats:
        _row(canvas, scene, board, seat, top + (seat + 1) * _ROW)


def _row(canvas: Canvas, scene: Scene[View], board: Board, seat: int, top: int) -> None:
    """A line beneath a troop's honor shows that its small tile is left."""
    army, y = board.armies[seat], top + _ROW // 2 - 2
    rim = Ink.GOLD if scene.view.to_move == seat else None
    canvas.panel((_LEFT - 4, top, WIDTH - 6, top + _ROW - 2), art.EARTH, rim, 12)
    canvas.put(castle(scene, seat, 42), _LEFT + 24, y)
    canvas.text(scene.players[seat].drawn, _LEFT + 50, y, width=NAME_WIDTH)
    canvas.text(str(army.points), _POINTS_X + 8, y, Size.BODY, Ink.GOLD, "centre", Face.SERIF)
    canvas.text(
        f"+{board.income(seat)}" if army.strongholds else "–", _INCOME_X + 8, y, align="centre"
    )
    known = zip(army.banners, scene.view.banners[seat] or (), strict=False)
    values = {troop: value for (troop, _), value in known}
    for troop in TROOPS:
        x = _HONOR_X + troop * _HONOR_STEP
        if army.exhausted(troop):
            canvas.put(art.banner(None, 28, str(values.get(troop, ""))), x, y)
        else:
            canvas.text(str(army.honor[troop]), x, y - 2, 39, align="centre")
        if troop in army.smalls:
            canvas.fill((x - 14, y + 15, x + 14, y + 19), Ink.MIST)
