"""Where a reserve or a drawn card can go in a hand, and what it makes there."""

from string import ascii_uppercase
from typing import NamedTuple

from bot.messages.blocks import sentences
from bot.messages.language import Language
from engines.krass_kariert.cards import LONGEST, Cards, Strength, inserted, readings, strength
from engines.krass_kariert.naming import card_named, named


class Combination(NamedTuple):
    power: Strength
    cards: Cards
    numbers: Cards


def letter(gap: int) -> str:
    return ascii_uppercase[gap]


def makes(hand: Cards, gap: int, card: int) -> Combination | None:
    return _best_across(inserted(hand, gap, card), gap, gap)


def best(hand: Cards, card: int) -> int:
    """Return the gap where a card makes most then splits least, and then lies in order."""

    def merit(gap: int) -> tuple[tuple[int, int], list[int], bool]:
        made, split = makes(hand, gap, card), _best_across(hand, gap - 1, gap)
        intact = [-n for n in (split.power if split else (0, 0))]
        if made is None:
            return (0, 0), intact, False
        return made.power, intact, list(made.numbers) == sorted(made.numbers)

    return max(range(len(hand) + 1), key=merit)


def name(hand: Cards, gap: int, say: Language) -> str:
    if not hand:
        return say("as your only card")
    if gap == 0:
        return say("before the first card")
    if gap == len(hand):
        return say("after the last card")
    left, right = card_named(hand[gap - 1]), card_named(hand[gap])
    return say("between {left} and {right}, as card {place}", left=left, right=right, place=gap + 1)


def description(hand: Cards, gap: int, card: int, say: Language) -> str:
    made = makes(hand, gap, card)
    return sentences(
        say("{heading}: {words}.", heading=letter(gap), words=name(hand, gap, say)),
        made and say("That makes {play}.", play=named(made.cards, made.numbers)),
    )


def _best_across(hand: Cards, first: int, last: int) -> Combination | None:
    """Find the strongest combination of two or more cards that includes both positions."""
    found = (
        Combination(power, hand[start:end], numbers)
        for start in range(max(0, last + 1 - LONGEST), first + 1)
        for end in range(max(last + 1, start + 2), min(len(hand), start + LONGEST) + 1)
        for numbers in readings(hand[start:end])
        if (power := strength(numbers))
    )
    return max(found, default=None)
