"""The pictures of one player's honor: a strip of figures, and the tracks in full."""

from collections.abc import Sequence

from bot.drawing.canvas import MARGIN, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.messages.language import Language
from cogs.gunkimono import art
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.tiles import TROOPS

STRIP = 62
_HEADING, _TRACK = 50, 46
TRACKS = _HEADING + _TRACK * len(TROOPS) + 8
_START, _END = MARGIN + 108, RIGHT - 50


def strip(canvas: Canvas, board: Board, seat: int, top: int) -> None:
    """Draw each troop's honor, and the figure that earns the next stronghold or a banner."""
    army, y = board.armies[seat], top + STRIP // 2
    for troop in TROOPS:
        x = MARGIN + 26 + troop * 116
        canvas.put(art.banner(troop, 32) if army.exhausted(troop) else art.square(troop, 52), x, y)
        canvas.text(str(army.honor[troop]), x + 30, y, face=Face.SERIF)
    goal = next((row for row in board.rules.stronghold_rows if row > min(army.honor)), None)
    canvas.put(art.stronghold(46) if goal else art.banner(None, 28), RIGHT - 82, y)
    canvas.text(str(goal or board.rules.banner_row), RIGHT - 54, y, Size.BODY, Ink.GOLD)


def tracks(canvas: Canvas, board: Board, gains: Sequence[Yield], top: int, say: Language) -> None:
    """Draw the mover's tracks, and in outline how far each of these gains would climb."""
    rules, army, bottom = board.rules, board.army, top + TRACKS - 8

    def at(honor: int) -> int:
        return _START + (_END - _START) * honor // rules.banner_row

    canvas.text(say("Honor").upper(), MARGIN, top + 24, Size.LABEL, Ink.GOLD)
    for troop in TROOPS:
        y, now = top + _HEADING + troop * _TRACK + _TRACK // 2, army.honor[troop]
        canvas.put(art.square(troop, 46), MARGIN + 22, y)
        canvas.text(str(now), _START - 8, y, Size.LABEL, align="right")
        canvas.fill((_START, y - 15, _END, y + 15), art.EARTH)
        if climb := sum(gain.honor for gain in gains if gain.troop is troop):
            canvas.panel((at(now) - 4, y - 15, at(now + climb) + 1, y + 15), art.SOOT, Ink.PAPER, 0)
            canvas.text(f"+{climb}", RIGHT + 18, y, Size.LABEL, align="right")
        canvas.fill((_START - 4, y - 15, at(now) + 1, y + 15), art.INKS[troop])
    for row in (*rules.stronghold_rows, rules.banner_row):
        canvas.fill((at(row) - 2, top + _HEADING - 2, at(row) + 2, bottom), Ink.GOLD)
        canvas.put(
            art.banner(None, 26) if row == rules.banner_row else art.stronghold(42),
            at(row),
            top + 24,
        )
        canvas.text(str(row), at(row) + 24, top + 24, Size.LABEL, Ink.GOLD)
