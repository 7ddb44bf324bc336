"""The hard computer: it tries its most promising moves in many deals of the unseen cards.

Every seat then plays on by its own hand alone, so no line depends on seeing another's. The worse
half of the moves is dropped after each batch of deals.
The advice's figure is the chance of not losing this round.
"""

from random import Random

from engines.krass_kariert.computer import cost
from engines.krass_kariert.events import RoundLost
from engines.krass_kariert.imagining import imaginings
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.playout import Playout
from engines.krass_kariert.state import State
from engines.krass_kariert.view import View
from engines.thinking import Advice

_WORK = 9_000  # the cards in play at the start of each playout, added up
_MOST_DEALS = 300
_TRUST_IN_SHAPE = 3.0  # losses that one unit of shape counts for, before any deal is played


def advise(view: View, rng: Random, effort: float) -> Advice[Move]:
    moves, deals = _candidates(view), imaginings(view, rng)
    losses = {move: _TRUST_IN_SHAPE * cost(view, move) for move in moves}
    prior, played = dict(losses), 0
    rounds = max(1, (len(moves) - 1).bit_length())
    playouts = _WORK * effort / (sum(view.hand_sizes) + 6) / rounds
    for _ in range(rounds):
        for _ in range(max(2, min(_MOST_DEALS, round(playouts / len(moves))))):
            state, played = next(deals), played + 1
            for move in moves:
                losses[move] += view.seat in _losers(state, move)
        moves = sorted(moves, key=losses.__getitem__)[: (len(moves) + 1) // 2]
    return Advice(moves[0], 1 - (losses[moves[0]] - prior[moves[0]]) / played)


def _candidates(view: View) -> list[Move]:
    """The best moves by shape, with only the best way to use any one card or stretch of cards."""
    best: dict[object, Move] = {}
    for move in sorted(view.legal_moves(), key=lambda move: cost(view, move)):
        match move:
            case Play():
                best.setdefault((move.start, move.end), move)
            case Reserve(card):
                best.setdefault(card, move)
            case _:
                best[move] = move
    return list(best.values())[: 4 if view.board.to_draw else 8]


def _losers(state: State, move: Move) -> tuple[int, ...] | list[int]:
    after = state.play(move)
    for event in after.log[len(state.log) :]:
        if isinstance(event, RoundLost):
            return event.losers
    return Playout(after).losers()
