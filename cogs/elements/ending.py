"""The end of a round of Elements, in a picture and in words."""

from bot.drawing.canvas import MARGIN, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments
from bot.gamekit.moments import TOP
from bot.gamekit.picture_parts import caption, card_back, spread, tag
from bot.gamekit.scene import NAME_WIDTH, Scene
from bot.messages.blocks import lines, sentences, small
from bot.messages.language import Language
from cogs.elements import art
from engines.elements.events import Ending, GaveUp, Knocked
from engines.elements.view import View
from engines.phrases import Phrase

_ROW = 90
_ROWS_X, _CARDS_X, _TOTAL_X = 152, 460, 612


def picture(scene: Scene[View], ending: Ending) -> Canvas:
    say, aside = scene.say, scene.say("Round {round}", round=ending.round)
    headline = say(_headline(scene, ending), name=scene.players[ending.seat].drawn_briefly)
    if not isinstance(ending, Knocked):
        canvas = moments.stage(art.CLOTH, _ROW, headline, aside, say("Both hands stay hidden."))
        y = _row(canvas, scene, ending, ending.winner, MARGIN, TOP)
        spread(canvas, [card_back(52, art.PINE)] * 3, _CARDS_X, y, 30)
        return canvas
    canvas = moments.stage(art.CLOTH, 2 * _ROW, headline, aside, why(ending, say))
    canvas.panel((MARGIN, TOP, _ROWS_X - 8, TOP + 2 * _ROW - 6), art.FOREST)
    caption(canvas, say("Limit", context="of the display"), 84, TOP + 42)
    canvas.text(str(ending.limit), 84, TOP + 108, Size.FIGURE, Ink.GOLD, "centre", Face.SERIF)
    for row, seat in enumerate((ending.seat, 1 - ending.seat)):
        y = _row(canvas, scene, ending, seat, _ROWS_X, TOP + row * _ROW)
        cards, total = ending.cards(seat), ending.total(seat)
        step = min(54, 170 // max(1, len(cards) - 1))
        fan = [
            art.card(c, 50, covered=step < 42 and n < len(cards)) for n, c in enumerate(cards, 1)
        ]
        spread(canvas, fan, _CARDS_X, y, step)
        over = total > ending.limit
        ink = Ink.ORANGE if over else Ink.PAPER
        canvas.text(str(total), _TOTAL_X, y, Size.TITLE, ink, "centre", Face.SERIF)
        if over:
            canvas.put(tag(say("over", context="the limit"), Ink.RED, width=80), RIGHT - 42, y)
    return canvas


def in_brief(scene: Scene[View], ending: Ending) -> str:
    about, seat, number = scene.about, ending.seat, ending.round
    if isinstance(ending, GaveUp):
        return about(seat, "{name} gave up round {n}.", "You gave up round {n}.", n=number)
    if ending.winner == seat:
        return about(
            seat, "{name} knocked and won round {n}.", "You knocked and won round {n}!", n=number
        )
    return about(
        seat, "{name} knocked and lost round {n}.", "You knocked and lost round {n}.", n=number
    )


def words(scene: Scene[View], ending: Ending) -> str:
    verdict = f"**{in_brief(scene, ending)}**"
    scored = scene.about(ending.winner, "{name} scored {n}.", "You scored {n}.", n=ending.points)
    if not isinstance(ending, Knocked):
        return lines(verdict, scored)
    hands = (small(_held(ending, seat, scene)) for seat in (ending.seat, 1 - ending.seat))
    return lines(verdict, sentences(why(ending, scene.say), scored), *hands)


def why(knock: Knocked, say: Language) -> str:
    knocker, other = knock.total(knock.seat), knock.total(1 - knock.seat)
    if other > knock.limit:
        return say("{total} is over the limit of {limit}.", total=other, limit=knock.limit)
    if other == knocker:
        return say("The knocker loses a tie at {total}.", total=other)
    return say(
        "{higher} beats {lower} within the limit of {limit}.",
        higher=max(knocker, other),
        lower=min(knocker, other),
        limit=knock.limit,
    )


def _headline(scene: Scene[View], ending: Ending) -> Phrase:
    own = scene.players[ending.seat].you
    if isinstance(ending, GaveUp):
        return Phrase("You give up") if own else Phrase("{name} gives up")
    if ending.winner == ending.seat:
        return Phrase("You knock and win!") if own else Phrase("{name} knocks and wins")
    return Phrase("You knock and lose") if own else Phrase("{name} knocks and loses")


def _row(canvas: Canvas, scene: Scene[View], ending: Ending, seat: int, left: int, top: int) -> int:
    """Draw a player's name, with their points if they have won. Return the row's middle."""
    won, y = seat == ending.winner, top + _ROW // 2 - 3
    canvas.panel((left, top, RIGHT, top + _ROW - 6), art.FOREST, Ink.GOLD if won else None)
    ink = Ink.GOLD if won else Ink.PAPER
    canvas.text(scene.players[seat].drawn, left + 16, y, ink=ink, width=NAME_WIDTH)
    if won:
        canvas.put(tag(f"+{ending.points}", Ink.GOLD, Ink.SUMI, width=64), RIGHT - 44, y)
    return y


def _held(knock: Knocked, seat: int, scene: Scene[View]) -> str:
    return scene.about(
        seat,
        "{name} held {cards}: total {total}.",
        "You held {cards}: total {total}.",
        cards=spaced(knock.cards(seat), scene.say),
        total=knock.total(seat),
    )


def spaced(cards: tuple[int, ...], say: Language) -> str:
    return " ".join(map(str, cards)) or say("nothing", context="no cards")
