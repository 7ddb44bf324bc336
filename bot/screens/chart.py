"""A game over time: the score, and one player's chance."""

from collections.abc import Mapping, Sequence

from bot.drawing.canvas import Canvas, Cloth
from bot.drawing.lettering import Size
from bot.drawing.palette import Ink
from bot.gamekit.picture_parts import BAND, band, tag
from bot.gamekit.scene import Player
from bot.messages.blocks import Picture
from bot.messages.language import Language

_INKS = (Ink.GOLD, Ink.PAPER, Ink.ORANGE, Ink.SKY, Ink.MINT, Ink.MIST)
_LEFT, _RIGHT, _TOP, _FLOOR = 92, 480, BAND + 40, BAND + 320
_LABEL_GAP = 42


def score_chart(
    cloth: Cloth,
    players: Sequence[Player],
    tallies: Sequence[Sequence[int]],
    now: int,
    say: Language,
) -> Picture:
    """`tallies` has every seat's score after each turn. Each line ends in its player's name."""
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


def chance_chart(
    cloth: Cloth,
    chances: Sequence[tuple[float, float]],
    marks: Mapping[int, str],
    alt: str,
    say: Language,
) -> Picture:
    """Each pair is the chance before a decision and after it. Some of those have a mark."""
    left, right, top, floor = 124, 706, BAND + 70, BAND + 330
    canvas = Canvas(floor + 44, cloth)
    band(canvas, say("Your chance"), say("move by move"))

    def at(index: int, chance: float) -> tuple[int, int]:
        return left + (right - left) * index // (len(chances) - 1), round(
            floor - (floor - top) * chance
        )

    for chance in (0, 0.5, 1):
        y = at(0, chance)[1]
        canvas.fill((left, y - 1, right, y + 2), cloth.light)
        canvas.text(say.percent(chance), left - 14, y, Size.LABEL, Ink.MIST, "right")
    canvas.line([at(n, chance) for n, pair in enumerate(chances) for chance in pair], Ink.PAPER, 6)
    placed: list[tuple[int, int]] = []
    for index, mark in sorted(marks.items()):
        before, after = (at(index, chance) for chance in chances[index])
        x, y = before[0], before[1] - 40
        while any(abs(x - other) < 52 and abs(y - height) < 48 for other, height in placed):
            x, y = (x, y - 12) if y > top - 30 else (x + 12, y)
        placed.append((x, y))
        ink = Ink.RED if before != after else Ink.GREEN
        canvas.line([(x, y), before], Ink.MIST, 2)
        canvas.line([before, after], Ink.ORANGE, 12)
        canvas.put(tag(mark, ink, width=50 if len(mark) == 1 else 92), min(x, right), y)
    return canvas.picture(alt)
