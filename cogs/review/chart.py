"""The chart of one player's chance through a game."""

from collections.abc import Mapping, Sequence

from bot.drawing.canvas import Canvas, Cloth
from bot.drawing.lettering import Size
from bot.drawing.palette import Ink
from bot.gamekit.picture_parts import BAND, band, tag
from bot.messages.blocks import Picture
from bot.messages.language import Language


def chance_chart(
    cloth: Cloth, chances: Sequence[tuple[float, float]], marks: Mapping[int, str], say: Language
) -> Picture:
    """Draw a player's chance before and after each decision, with marks on some of them."""
    left, right, top, floor = 124, 706, BAND + 70, BAND + 330
    canvas = Canvas(floor + 44, cloth)
    band(canvas, say("Your chance"), say("move by move"))

    def at(index: int, chance: float) -> tuple[int, int]:
        x = left + (right - left) * index // (len(chances) - 1)
        return x, round(floor - (floor - top) * chance)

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
    start, end, highest = chances[0][0], chances[-1][0], max(pair[0] for pair in chances[:-1])
    alt = say(
        "Your chance began at {start}, was {highest} at its highest, and ended at {end}.",
        start=say.percent(start),
        highest=say.percent(highest),
        end=say.percent(end),
    )
    return canvas.picture(alt)
