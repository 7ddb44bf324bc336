"""How hard a hand will be to get rid of."""

from functools import cache, lru_cache

from engines.krass_kariert.cards import DRAW, STOP, Cards, Kind, readings, strength

# A combination costs about one turn, and more if it is likely to be stuck in the hand.
# The second figure is subtracted for each point of the combination's highest number.
_COSTS = {
    Kind.SINGLE: (1.55, 0.030),
    Kind.RUN_OF_TWO: (1.00, 0.020),
    Kind.PAIR: (0.70, 0.020),
    Kind.RUN_OF_THREE: (0.45, 0.010),
    Kind.THREE_OF_A_KIND: (0.30, 0.005),
}
_SPECIAL_COSTS = {(STOP,): 0.0, (DRAW,): 0.3}
_NO_COMBINATION = 100.0


@lru_cache(maxsize=60_000)
def burden(hand: Cards) -> float:
    """Return the cost of the cheapest way to split the hand, in its order, into combinations."""
    if not hand:
        return 0.0
    cheapest = _cost(hand[:1]) + burden(hand[1:])
    for length in (2, 3):
        if len(hand) >= length and (cost := _cost(hand[:length])) < _NO_COMBINATION:
            cheapest = min(cheapest, cost + burden(hand[length:]))
    return cheapest


@cache
def _cost(cards: Cards) -> float:
    if cards in _SPECIAL_COSTS:
        return _SPECIAL_COSTS[cards]
    best = max(filter(None, map(strength, readings(cards))), default=None)
    if best is None:
        return _NO_COMBINATION
    base, relief = _COSTS[best.kind]
    return base - relief * best.high
