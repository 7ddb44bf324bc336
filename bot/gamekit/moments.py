"""What the games' pictures of a round's end have in common, and finding a game's turning point."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, WIDTH, Canvas, Cloth
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit.picture_parts import pattern
from engines.contract import View
from engines.phrases import Phrase

TOP = 76  # where the room between the headline and the reason begins

_RIBBON, _REASON, _BACKDROP = 64, 60, 460


class TurningPoint(NamedTuple):
    seat: int
    sentence: Phrase  # with that seat's {name}
    own: Phrase  # the same, as that player is told it


def stage(cloth: Cloth, room: int, headline: str, aside: str, reason: str) -> Canvas:
    """Draw a gold headline above and the reason below, and leave `room` px between them."""
    canvas = backdrop(cloth, TOP + room + _REASON)
    canvas.fill((0, 0, WIDTH, _RIBBON), Ink.GOLD)
    used = canvas.text(aside, RIGHT, _RIBBON // 2, Size.LABEL, Ink.SUMI, "right")
    width = RIGHT - MARGIN - used - 16
    canvas.sentence(headline, MARGIN, _RIBBON // 2, 48, Ink.SUMI, "left", Face.SERIF, width)
    y = TOP + room + _REASON // 2
    canvas.sentence(reason, MIDDLE, y, Size.BODY, Ink.PAPER, "centre", Face.SANS, RIGHT - MARGIN)
    canvas.fill((0, y + _REASON // 2 - 4, WIDTH, y + _REASON // 2), Ink.GOLD)
    return canvas


def backdrop(cloth: Cloth, height: int, patterned: int | None = None) -> Canvas:
    """Make a canvas whose top has the cloth's pattern, down to the reason unless told how far."""
    canvas = Canvas(height, cloth)
    canvas.put(pattern(cloth, _BACKDROP), MIDDLE, _BACKDROP // 2)
    canvas.fill((0, patterned or height - _REASON + 4, WIDTH, height), cloth.dark)
    return canvas


def lead_taken(course: Sequence[Sequence[int]], places: Sequence[int]) -> tuple[int, int] | None:
    """Return a sole winner, and the index of the scores from which they were ahead for good."""
    if places.count(1) != 1:
        return None
    winner = places.index(1)
    ahead = [sum(score >= scores[winner] for score in scores) == 1 for scores in course]
    since = max((index + 1 for index, leads in enumerate(ahead) if not leads), default=0)
    return (winner, since) if since < len(course) else None


def in_round(view: View[Any]) -> TurningPoint | None:
    """Find the round in which a finished game turned."""
    _, *course = zip(*map(view.scores, range(len(view.places))), strict=True)
    match lead_taken(course, view.places):
        case winner, 0:
            return TurningPoint(
                winner,
                Phrase("{name} led from the first round on."),
                Phrase("You led from the first round on."),
            )
        case winner, index:
            sentence = Phrase("{name} took the lead in round {round}.", round=index + 1)
            own = Phrase("You took the lead in round {round}.", round=index + 1)
            return TurningPoint(winner, sentence, own)
    return None
