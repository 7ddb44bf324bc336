"""Krass Kariert's cards and events, in words."""

from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import sentences
from bot.messages.language import Language
from engines.events import Event
from engines.krass_kariert import events
from engines.krass_kariert.cards import DRAW, NAMES, STOP, Cards, Kind, X, strength
from engines.krass_kariert.view import View
from engines.phrases import Phrase

_SPECIALS = {STOP: Phrase("Stop", context="the card"), DRAW: Phrase("Draw", context="the card")}
_KINDS = {
    Kind.SINGLE: Phrase("Single {numbers}"),
    Kind.RUN_OF_TWO: Phrase("Run {numbers}"),
    Kind.PAIR: Phrase("Pair {numbers}"),
    Kind.RUN_OF_THREE: Phrase("Run {numbers}"),
    Kind.THREE_OF_A_KIND: Phrase("Triple {numbers}"),
}
_LOSSES = {
    events.Cause.BUST: Phrase(
        "**{names} went bust** in round {round}, with no play and no reserve."
    ),
    events.Cause.LAST_WITH_CARDS: Phrase("**{names} was last with cards** in round {round}."),
    events.Cause.OUTPLAYED: Phrase(
        "**{names} lost the last trick** in round {round}.",
        "**{names} lost the last trick** in round {round}.",
    ),
}


def card_name(card: int, say: Language) -> str:
    return say(_SPECIALS[card]) if card in _SPECIALS else NAMES[card]


def spaced(cards: Cards, say: Language, between: str = " ") -> str:
    return between.join(card_name(card, say) for card in cards)


def combination(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a combination as a player would: "Run 8-10-9", "Pair 5-5 (X as 5)" or "Stop"."""
    power = strength(numbers)
    if power is None:
        return card_name(cards[0], say)
    name = say(_KINDS[power.kind], numbers="-".join(map(str, numbers)))
    named = [number for card, number in zip(cards, numbers, strict=True) if card == X]
    return say("{play} (X as {numbers})", play=name, numbers=named) if named else name


def fate(view: View, seat: int, say: Language) -> str:
    return say("wins") if view.places[seat] == 1 else say("loses")


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, name = scene.say, scene.name
    match event:
        case events.RoundBegan(number):
            return say("Round {round} was dealt.", round=number)
        case events.Dealt(_, hand):
            return Aside(say("You were dealt {cards}", cards=spaced(hand, say)))
        case events.Played(seat, cards, numbers, leads) if leads:
            play = combination(cards, numbers, say)
            return say(
                "**Trick {trick}:** {name} led {play}.", trick=leads, name=name(seat), play=play
            )
        case events.Played(seat, cards, numbers):
            play = combination(cards, numbers, say)
            return say("{name} played {play}.", name=name(seat), play=play)
        case events.TookReserve(seat, card):
            return say("{name} took reserve {card}.", name=name(seat), card=card_name(card, say))
        case events.TrickWon(seat, draws) if draws:
            return say("{name} won the trick, and must draw {draws}.", name=name(seat), draws=draws)
        case events.TrickWon(seat):
            return say("{name} won the trick.", name=name(seat))
        case events.Drew(_, card):
            return say("You drew {card}.", context="may be no number", card=card_name(card, say))
        case events.WentSafe(seat):
            return say("**{name} is safe**, with no cards left.", name=name(seat))
        case events.RoundLost():
            return _round_lost(event, scene)
    return None


def _round_lost(loss: events.RoundLost, scene: Scene[View]) -> str:
    say, losers = scene.say, [scene.name(seat) for seat in loss.losers]
    what = say(_LOSSES[loss.cause], names=losers, n=len(losers), round=loss.round)
    if not loss.beaten:
        cost = say("That costs **a life**.", "That costs **a life** each.", n=len(losers))
        return f"💔 {sentences(what, cost)}"
    end = say(
        "{names} had no life to give, so **everyone else wins**.",
        "{names} had no life to give, so **everyone else wins**.",
        names=[scene.name(seat) for seat in loss.beaten],
        n=len(loss.beaten),
    )
    return f"💥 {sentences(what, end)}"
