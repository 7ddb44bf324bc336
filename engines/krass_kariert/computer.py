"""The normal and easy computers, which pick the move that leaves the easiest hand to play."""

from random import Random

from engines.krass_kariert.cards import Cards, strength
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.shape import burden
from engines.krass_kariert.view import View

RESERVE_COST = 0.9
CARD_DRAWN_COST = 0.5


def choose(view: View, rng: Random, *, careless: bool) -> Move:
    """Return the move with the lowest cost. Careless play picks loosely among the better moves."""
    noise = 2.2 if careless else 0.001
    return min(view.legal_moves(), key=lambda move: cost(view, move) + rng.uniform(0, noise))


def cost(view: View, move: Move) -> float:
    left = view.hand_after(move)
    if isinstance(move, Play):
        risk = CARD_DRAWN_COST * view.board.trick.draws if strength(move.numbers) else 0
        return play_cost(left, move.numbers) + risk
    return burden(left) + (RESERVE_COST if isinstance(move, Reserve) else 0)


def play_cost(left: Cards, numbers: Cards) -> float:
    """Return the burden of the cards left, reduced a little for a play that is hard to beat."""
    power = strength(numbers)
    return burden(left) - (0.02 * power.kind + 0.002 * power.high if power else 0)
