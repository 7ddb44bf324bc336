"""Krass Kariert's cards and events, in words."""

from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.words import listed
from engines.events import Event
from engines.krass_kariert import events
from engines.krass_kariert.cards import NAMES, Cards, Kind, X, strength
from engines.krass_kariert.view import View

KINDS = {
    Kind.SINGLE: "Single",
    Kind.RUN_OF_TWO: "Run",
    Kind.PAIR: "Pair",
    Kind.RUN_OF_THREE: "Run",
    Kind.THREE_OF_A_KIND: "Triple",
}
CAUSES = {
    events.Cause.BUST: "went bust",
    events.Cause.LAST_WITH_CARDS: "was last with cards",
    events.Cause.OUTPLAYED: "lost the last trick",
}


def spaced(cards: Cards, between: str = " ") -> str:
    return between.join(NAMES[card] for card in cards)


def combination(cards: Cards, numbers: Cards) -> str:
    """As a player would say it: "Run 8-10-9", "Pair 5-5 (X as 5)", "Stop"."""
    power = strength(numbers)
    if power is None:
        return NAMES[cards[0]]
    named = [number for card, number in zip(cards, numbers, strict=True) if card == X]
    wild = f" (X as {listed(named)})" if named else ""
    return f"{KINDS[power.kind]} {'-'.join(map(str, numbers))}{wild}"


def tell(event: Event, scene: Scene[View]) -> str | None:
    match event:
        case events.RoundBegan(number):
            return f"Round {number} was dealt."
        case events.Dealt(_, hand):
            return Aside(f"You were dealt {spaced(hand)}")
        case events.Played(seat, cards, numbers, leads) if leads:
            return f"**Trick {leads}:** {scene.name(seat)} led {combination(cards, numbers)}."
        case events.Played(seat, cards, numbers):
            return f"{scene.name(seat)} played {combination(cards, numbers)}."
        case events.TookReserve(seat, card):
            return f"{scene.name(seat)} took reserve {NAMES[card]}."
        case events.TrickWon(seat, draws):
            return f"{scene.name(seat)} won the trick{f', and must draw {draws}' if draws else ''}."
        case events.Drew(_, card):
            return f"You drew {NAMES[card]}."
        case events.WentSafe(seat):
            return f"**{scene.name(seat)} is safe**, with no cards left."
        case events.RoundLost():
            return _round_lost(event, scene)
    return None


def _round_lost(loss: events.RoundLost, scene: Scene[View]) -> str:
    what = f"**{listed(map(scene.name, loss.losers))} {CAUSES[loss.cause]}** in round {loss.round}"
    if loss.cause is events.Cause.BUST:
        what += ", with no play and no reserve"
    if loss.beaten:
        beaten = listed(map(scene.name, loss.beaten))
        return f"💥 {what}. {beaten} had no life to give, so **everyone else wins**."
    return f"💔 {what}. That costs **a life**{' each' if len(loss.losers) > 1 else ''}."
