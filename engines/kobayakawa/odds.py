"""The exact chance of winning a showdown against cards drawn at random."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import comb


def win_chance(card: int, kobayakawa: int, unseen: Sequence[int], rivals: int) -> float:
    """Return the card's chance of beating `rivals` random unseen cards. A tie counts as half."""
    if rivals == 0:
        return 1.0
    cards = sorted(unseen)

    def ways(low: int, high: int) -> int:
        """Return the number of deals with every rival's card strictly between the two bounds."""
        first = bisect_right(cards, low)
        return comb(bisect_left(cards, high, first) - first, rivals)

    # Only the lowest or the highest card can win a showdown.
    as_lowest = (ways(card, card + kobayakawa) + ways(card, card + kobayakawa + 1)) / 2
    overtaken = (ways(card - kobayakawa, card) + ways(card - kobayakawa - 1, card)) / 2
    as_highest = ways(0, card) - overtaken
    return (as_lowest + as_highest) / comb(len(unseen), rivals)
