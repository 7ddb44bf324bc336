"""The end of a round of Kobayakawa, in a picture and in words."""

from collections.abc import Sequence
from itertools import takewhile

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments
from bot.gamekit.moments import TOP
from bot.gamekit.picture_parts import card_back, spread, tag
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, small
from bot.messages.markup import without_bold
from cogs.kobayakawa import art
from engines.events import Event, last_index
from engines.kobayakawa.events import Fought, RoundBegan, RoundWon, WentOut
from engines.kobayakawa.showdown import strengths
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_ROOM, _NARROW = 196, 200


def picture(scene: Scene[View], win: RoundWon) -> Canvas:
    say, gone = scene.say, gone_out(scene.view.events, win)
    if any(scene.players[seat].you for seat in gone):
        headline = say("You are out of kamons")
    elif scene.players[win.winner].you:
        headline = say("You win the pot!")
    else:
        headline = say("{name} wins the pot", name=scene.players[win.winner].drawn_briefly)
    reason = without_bold(say(_reason(scene.view.events, win)))
    canvas = moments.stage(
        art.CLOTH, _ROOM, headline, say("Round {round}", round=win.round), reason
    )
    columns = win.shown or [(win.winner, 0)]
    width = min(340, (RIGHT - MARGIN) // len(columns))
    for column, (seat, card) in enumerate(columns):
        x = MIDDLE + (2 * column + 1 - len(columns)) * width // 2
        _fighter(canvas, scene, win, seat, card, x, width - 8)
        # A narrow column has room for this beneath its cards, and a wide one beside its name.
        at = (x + width // 2 - 56, TOP + 34) if width > _NARROW else (x, TOP + _ROOM - 36)
        if seat in gone:
            canvas.put(tag(say("OUT"), Ink.RED, width=96), *at)
        elif seat == win.winner:
            canvas.put(art.pot(win.pot), *at)
    return canvas


def words(scene: Scene[View], win: RoundWon) -> str:
    say = scene.say
    won = scene.about(
        win.winner,
        "**{name} won round {round}**, and a pot of {pot}.",
        "**You won round {round}**, and a pot of {pot}.",
        round=win.round,
        pot=win.pot,
    )
    cards = [f"{scene.players[seat].label} {card}" for seat, card in win.shown]
    shown = small(say("Shown: {cards}.", cards=cards)) if cards else ""
    return lines(won, say(_reason(scene.view.events, win)), shown)


def _fighter(
    canvas: Canvas, scene: Scene[View], win: RoundWon, seat: int, card: int, x: int, width: int
) -> None:
    """Draw a name above its card, or above a card's back. The lowest card has the Kobayakawa."""
    won, wide = seat == win.winner, width > _NARROW
    box = x - width // 2, TOP, x + width // 2, TOP + _ROOM
    canvas.panel(box, art.NIGHT, Ink.GOLD if won else None)
    name, ink = scene.players[seat].drawn, Ink.GOLD if won else Ink.PAPER
    aside = 96 if wide and (won or seat in gone_out(scene.view.events, win)) else 0
    room = width - 16 - aside
    canvas.sentence(name, x - aside // 2, TOP + 32, Size.BODY, ink, "centre", Face.SANS, room)
    size, y = (82, TOP + 128) if wide else (52, TOP + 92)
    if not card:
        canvas.put(card_back(size, art.INDIGO), x, y)
    elif card == min(shown for _, shown in win.shown):
        pair = art.card(card, size), art.card(win.kobayakawa, size, kobayakawa=True)
        spread(canvas, pair, x, y, step=size + (36 if wide else 0))
        canvas.text("+" if wide else "", x, y, Size.TITLE, align="centre")
    else:
        canvas.put(art.card(card, size), x, y)


def _reason(events: Sequence[Event], win: RoundWon) -> Phrase:
    if win.shown:
        return arithmetic(win)
    before = events[: events.index(win)]
    if any(isinstance(event, Fought) for event in before[last_index(before, RoundBegan) :]):
        return Phrase("Nobody dared to fight back.")
    return Phrase("All others passed, so no fight was needed.")


def arithmetic(win: RoundWon) -> Phrase:
    """Explain a showdown, as in "9 + 8 = 17 beats 15": the winner, runner-up and lowest card."""
    values = strengths(win.shown, win.kobayakawa)
    sums = {
        seat: (value, str(card) if value == card else f"{card} + {win.kobayakawa} = {value}")
        for (seat, card), value in zip(win.shown, values, strict=True)
    }
    best, winning = sums.pop(win.winner)
    second, losing = max(sums.values())
    also = next((text for _, text in sums.values() if "+" in text and text != losing), None)
    if best == second:
        return Phrase(
            "**{winning} ties {losing}**, and the earlier player wins a tie.",
            winning=winning,
            losing=losing,
        )
    return Phrase(
        "**{winning} beats {losing}**.", winning=winning, losing=[losing, also] if also else losing
    )


def gone_out(events: Sequence[Event], win: RoundWon) -> list[int]:
    following = takewhile(lambda e: isinstance(e, WentOut), events[events.index(win) + 1 :])
    return [event.seat for event in following if isinstance(event, WentOut)]
