"""The names of cards and combinations."""

from engines.krass_kariert.cards import DRAW, NAMES, STOP, Cards, Kind, strength
from engines.phrases import Phrase

_SPECIALS = {STOP: Phrase("Stop", context="the card"), DRAW: Phrase("Draw", context="the card")}


def card_named(card: int) -> Phrase | str:
    return _SPECIALS.get(card, NAMES[card])


def named(cards: Cards, numbers: Cards) -> Phrase:
    """Return the name of these cards when they are played as these numbers, such as "Run 7-X-9"."""
    power, written = strength(numbers), "-".join(NAMES[card] for card in cards)
    match power and power.kind:
        case None:
            return _SPECIALS[cards[0]]
        case Kind.SINGLE:
            return Phrase("Single {numbers}", numbers=written)
        case Kind.PAIR:
            return Phrase("Pair {numbers}", numbers=written)
        case Kind.THREE_OF_A_KIND:
            return Phrase("Triple {numbers}", numbers=written)
    return Phrase("Run {numbers}", numbers=written)
