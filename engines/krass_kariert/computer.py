"""A computer player that keeps its hand in good shape."""

from random import Random

from engines.krass_kariert.cards import inserted, strength
from engines.krass_kariert.moves import Insert, Move, Play, Reserve
from engines.krass_kariert.shape import burden
from engines.krass_kariert.view import View

_RESERVE_COST = 0.9
_CARD_DRAWN_COST = 0.5


def choose(view: View, rng: Random) -> Move:
    return min(view.legal_moves(), key=lambda move: cost(view, move) + rng.uniform(0, 0.001))


def cost(view: View, move: Move) -> float:
    match move:
        case Insert(gap):
            assert view.drawn is not None
            return burden(inserted(view.hand, gap, view.drawn))
        case Reserve(card, gap):
            return burden(inserted(view.hand, gap, card)) + _RESERVE_COST
        case Play(_, numbers):
            power = strength(numbers)
            pressure = 0.02 * power.kind + 0.002 * power.high if power else 0
            return (
                burden(move.leaves(view.hand))
                - pressure
                + _CARD_DRAWN_COST * view.board.trick.draws * bool(power)
            )
