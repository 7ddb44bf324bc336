"""Krass Kariert's cards and combinations, in words."""

from bot.messages.language import Language
from engines.krass_kariert.cards import Cards, X
from engines.krass_kariert.naming import card_named, named
from engines.phrases import Phrase

GONE = Phrase("Played in this round: {cards}.")


def spaced(cards: Cards, say: Language, between: str = " ") -> str:
    return between.join(say(card_named(card)) for card in cards)


def combination(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a combination as a player would: "Run 8-10-9", "Pair 5-5 (X as 5)" or "Stop"."""
    name = say(named(numbers, numbers))
    jokers = [number for card, number in zip(cards, numbers, strict=True) if card == X]
    return say("{play} (X as {numbers})", play=name, numbers=jokers) if jokers else name


def briefly(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a single by its card alone, and anything else as `combination` does."""
    return (
        spaced(cards, say)
        if len(cards) == 1 and X not in cards
        else combination(cards, numbers, say)
    )
