"""How hard a hand will be to get rid of."""

from functools import cache, lru_cache

from engines.krass_kariert.cards import DRAW, LONGEST, STOP, Cards, Kind, readings, strength

# What a combination costs: about one turn, and more the likelier it is to be stuck in the hand.
_COSTS = {
    Kind.SINGLE: (1.55, 0.030),
    Kind.RUN_OF_TWO: (1.00, 0.020),
    Kind.PAIR: (0.70, 0.020),
    Kind.RUN_OF_THREE: (0.45, 0.010),
    Kind.THREE_OF_A_KIND: (0.30, 0.005),
}
_SPECIAL_COSTS = {(STOP,): 0.0, (DRAW,): 0.3}


@lru_cache(maxsize=20_000)
def burden(hand: Cards) -> float:
    """The cost of the cheapest way to cut the hand into combinations as it lies."""
    cheapest = [0.0]
    for end in range(1, len(hand) + 1):
        starts = range(max(0, end - LONGEST), end)
        cheapest.append(min(cheapest[start] + _cost(hand[start:end]) for start in starts))
    return cheapest[-1]


@cache
def _cost(cards: Cards) -> float:
    if cards in _SPECIAL_COSTS:
        return _SPECIAL_COSTS[cards]
    best = max(filter(None, map(strength, readings(cards))), default=None)
    if best is None:
        return float("inf")
    base, relief = _COSTS[best.kind]
    return base - relief * best.high
