"""Krass Kariert's cards and combinations, in words."""

from bot.messages.language import Language
from engines.krass_kariert.cards import DRAW, NAMES, STOP, Cards, Kind, X, strength
from engines.phrases import Phrase

_SPECIALS = {STOP: Phrase("Stop", context="the card"), DRAW: Phrase("Draw", context="the card")}
_KINDS = {
    Kind.SINGLE: Phrase("Single {numbers}"),
    Kind.RUN_OF_TWO: Phrase("Run {numbers}"),
    Kind.PAIR: Phrase("Pair {numbers}"),
    Kind.RUN_OF_THREE: Phrase("Run {numbers}"),
    Kind.THREE_OF_A_KIND: Phrase("Triple {numbers}"),
}


def card_name(card: int, say: Language) -> str:
    return say(_SPECIALS[card]) if card in _SPECIALS else NAMES[card]


def spaced(cards: Cards, say: Language, between: str = " ") -> str:
    return between.join(card_name(card, say) for card in cards)


def combination(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a combination as a player would: "Run 8-10-9", "Pair 5-5 (X as 5)" or "Stop"."""
    name = as_held(numbers, numbers, say)
    named = [number for card, number in zip(cards, numbers, strict=True) if card == X]
    return say("{play} (X as {numbers})", play=name, numbers=named) if named else name


def as_held(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a combination briefly, with each X left as it lies in the hand: "Run 7-X-9"."""
    power = strength(numbers)
    return say(_KINDS[power.kind], numbers=spaced(cards, say, "-")) if power else spaced(cards, say)
