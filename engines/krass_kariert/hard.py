"""The hard computer: it tries its most promising moves in many deals of the unseen cards.

Every seat then plays on by its own hand alone, so no line depends on seeing another's. The worse
half of the moves is dropped after each batch of deals.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from engines.krass_kariert.computer import cost
from engines.krass_kariert.events import RoundLost
from engines.krass_kariert.imagining import imaginings
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.playout import Playout
from engines.krass_kariert.standing import chance_after
from engines.krass_kariert.state import State
from engines.krass_kariert.view import View
from engines.thinking import tempered

_WORK = 9_000  # The budget counts the cards in play at the start of each playout.
_MOST_DEALS = 300
_TRUST_IN_SHAPE = 3.0  # One unit of a move's cost counts as this many lost deals.
_DOUBT = 10  # Differences are damped by this many imaginary deals in which all moves do alike.
_USUAL = 4  # The best move's chance is damped by this many imaginary deals with average results.
_MODESTY = 0.5


def chances(view: View, rng: Random, effort: float, including: Sequence[Move]) -> dict[Move, float]:
    lives, deals = view.board.lives, imaginings(view, rng)
    outcomes: dict[Move, list[float]] = {move: [] for move in (*_candidates(view), *including)}
    ends = [chance_after(lives, view.me, (loser,)) for loser in range(len(lives))]
    at_stake = max(ends) - min(ends)
    prior = {move: -_TRUST_IN_SHAPE * at_stake * cost(view, move) for move in outcomes}

    def merit(move: Move, deals: int | None = None) -> float:
        return prior[move] + sum(outcomes[move][:deals])

    moves, rounds = list(outcomes), max(1, (len(outcomes) - 1).bit_length())
    playouts = _WORK * effort / (sum(view.hand_sizes) + 6) / rounds
    for _ in range(rounds):
        batch = max(2, min(_MOST_DEALS, round(playouts / len(moves))))
        for _ in range(batch):
            state = next(deals)
            for move in moves:
                outcomes[move].append(chance_after(lives, view.me, _losers(state, move)))
        moves.sort(key=merit, reverse=True)
        moves = list(dict.fromkeys((*moves[: (len(moves) + 1) // 2], *including)))
    best = moves[0]
    # Only the last batch counts, since the best move was picked for doing well in the others.
    level = (sum(outcomes[best][-batch:]) + _USUAL * fmean(ends)) / (batch + _USUAL)
    level = tempered(level, _MODESTY, min(ends), max(ends))

    def chance(move: Move) -> float:
        """Return the move's winning chance, by comparing it with the best on their shared deals."""
        shared = len(outcomes[move])
        behind = max(1e-6 * (move != best), merit(best, shared) - merit(move))
        return max(0.0, level - behind / (shared + _DOUBT))

    return {move: chance(move) for move in (best, *outcomes)}


def _candidates(view: View) -> list[Move]:
    """Return the few lowest-cost moves, with only one for each reserve or stretch of cards."""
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
