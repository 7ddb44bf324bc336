"""The chart of the score through a game."""

from collections.abc import Sequence
from typing import Any

from bot.drawing.canvas import Canvas, Cloth
from bot.drawing.lettering import Size
from bot.drawing.palette import Ink
from bot.gamekit.picture_parts import BAND, band
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture

_INKS = (Ink.GOLD, Ink.PAPER, Ink.ORANGE, Ink.SKY, Ink.MINT, Ink.MIST)
_LEFT, _RIGHT, _TOP, _FLOOR = 92, 480, BAND + 40, BAND + 320
_LABEL_GAP = 42


def score_chart(
    cloth: Cloth, scene: Scene[Any], tallies: Sequence[Sequence[int]], now: int
) -> Picture:
    """Draw each player's score over a game. `tallies` has every seat's after each turn."""
    players, say = scene.players, scene.say
    canvas = Canvas(_FLOOR + 40, cloth)
    band(canvas, say("Score", context="title of a chart"), say("turn by turn"))
    highest = max(2, *map(max, tallies))
    highest += highest % 2

    def at(turn: int, score: int) -> tuple[int, int]:
        x = _LEFT + (_RIGHT - _LEFT) * turn // max(1, len(tallies) - 1)
        return x, _FLOOR - (_FLOOR - _TOP) * score // highest

    for score in (0, highest // 2, highest):
        y = at(0, score)[1]
        canvas.fill((_LEFT, y - 1, _RIGHT, y + 2), cloth.light)
        canvas.text(str(score), _LEFT - 14, y, Size.LABEL, Ink.MIST, "right")
    canvas.fill((at(now, 0)[0] - 2, _TOP - 16, at(now, 0)[0] + 2, _FLOOR + 16), Ink.SLATE)
    final, above = tallies[-1], _TOP - _LABEL_GAP
    for rank, player in enumerate(sorted(players, key=lambda player: -final[player.seat])):
        ink = _INKS[player.seat]
        line = [at(turn, scores[player.seat]) for turn, scores in enumerate(tallies)]
        lowest = _FLOOR - _LABEL_GAP * (len(players) - 1 - rank)
        above = min(lowest, max(line[-1][1], above + _LABEL_GAP))
        canvas.line(line, ink, 6)
        canvas.line([line[-1], (_RIGHT + 26, above)], ink, 2)
        canvas.text(
            f"{final[player.seat]} {player.drawn}", _RIGHT + 32, above, Size.LABEL, ink, width=218
        )
    ends = ", ".join(f"{player.plain} {final[player.seat]}" for player in players)
    return canvas.picture(
        say("A chart of the score after each turn. It ends: {scores}.", scores=ends)
    )
