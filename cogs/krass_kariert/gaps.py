"""Where a reserve or a drawn card can go in a hand, and what it makes there."""

from string import ascii_uppercase
from typing import NamedTuple

from bot.messages.blocks import sentences
from bot.messages.language import Language
from cogs.krass_kariert import names
from engines.krass_kariert.cards import LONGEST, Cards, Strength, inserted, readings, strength


class Combination(NamedTuple):
    power: Strength
    cards: Cards
    numbers: Cards

    def name(self, say: Language) -> str:
        return names.as_held(self.cards, self.numbers, say)


def letter(gap: int) -> str:
    return ascii_uppercase[gap]


def makes(hand: Cards, gap: int, card: int) -> Combination | None:
    return _best_across(inserted(hand, gap, card), gap, gap)


def best(hand: Cards, card: int) -> dict[int, Combination]:
    """Return the gaps that make something, strongest first, and one for each combination.

    Among equals, the gap comes first that splits least.
    """

    def split(gap: int) -> tuple[tuple[int, int], Cards]:
        found = _best_across(hand, gap - 1, gap)
        return found.power if found else (0, 0), making[gap].cards

    making = {gap: made for gap in range(len(hand) + 1) if (made := makes(hand, gap, card))}
    first: dict[Cards, int] = {}
    for gap in sorted(sorted(making, key=split), key=lambda gap: making[gap].power, reverse=True):
        first.setdefault(tuple(sorted(making[gap].cards)), gap)
    return {gap: making[gap] for gap in first.values()}


def name(hand: Cards, gap: int, say: Language) -> str:
    if not hand:
        return say("As your only card")
    if gap == 0:
        return say("First, before {card}", card=names.card_name(hand[0], say))
    if gap == len(hand):
        return say("Last, after {card}", card=names.card_name(hand[-1], say))
    left, right = names.card_name(hand[gap - 1], say), names.card_name(hand[gap], say)
    return say("Between {left} and {right}, as card {place}", left=left, right=right, place=gap + 1)


def description(hand: Cards, gap: int, card: int, say: Language) -> str:
    made = makes(hand, gap, card)
    return sentences(
        say("{heading}: {words}.", heading=letter(gap), words=name(hand, gap, say)),
        made and say("That makes {play}.", play=made.name(say)),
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
