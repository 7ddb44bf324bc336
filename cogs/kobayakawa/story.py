"""Kobayakawa's events, in words."""

from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.words import counted, listed
from engines.events import Event
from engines.kobayakawa import events
from engines.kobayakawa.showdown import strengths
from engines.kobayakawa.view import View


def tell(event: Event, scene: Scene[View]) -> str | None:
    match event:
        case events.RoundBegan(number, kobayakawa):
            double = " Stakes are doubled." if number == scene.view.board.rounds else ""
            return f"Round {number}: Kobayakawa {kobayakawa}.{double}"
        case events.Dealt(_, card):
            return Aside(f"You were dealt {card}")
        case events.Received(_, card):
            return f"You drew {card}."
        case events.Discarded(seat, card):
            return f"{scene.name(seat)} drew, and discarded {card}."
        case events.Replaced(seat, old, new):
            return f"{scene.name(seat)} replaced {old} with {new}."
        case events.Fought(seat, bid):
            return f"{scene.name(seat)} fought for {counted(bid, 'kamon')}."
        case events.Passed(seat):
            return f"{scene.name(seat)} passed."
        case events.RoundWon():
            return _round_won(event, scene)
        case events.WentOut(seat):
            return f"**{scene.name(seat)} is out** of kamons."
    return None


def arithmetic(win: events.RoundWon) -> str:
    """Such as "9 + 8 = 17 beats 15": the winner, the runner-up and always the lowest card."""
    values = strengths(win.shown, win.kobayakawa)
    sums = {
        seat: (value, str(card) if value == card else f"{card} + {win.kobayakawa} = {value}")
        for (seat, card), value in zip(win.shown, values, strict=True)
    }
    best, winning = sums.pop(win.winner)
    second, losing = max(sums.values())
    also = next((text for _, text in sums.values() if "+" in text and text != losing), None)
    if best == second:
        return f"{winning} ties {losing}"
    return f"{winning} beats {losing} and {also}" if also else f"{winning} beats {losing}"


def is_tie(win: events.RoundWon) -> bool:
    values = strengths(win.shown, win.kobayakawa)
    return values.count(max(values)) > 1


def _round_won(win: events.RoundWon, scene: Scene[View]) -> str:
    won = f"**{scene.name(win.winner)} won round {win.round}** and {counted(win.pot, 'kamon')}"
    if not win.shown:
        return f"{won}, unopposed."
    tie = ", and the earlier player wins a tie" if is_tie(win) else ""
    cards = listed(f"{scene.name(seat)} {card}" for seat, card in win.shown)
    return f"{won}: **{arithmetic(win)}**{tie}.\n-# Shown: {cards}"
