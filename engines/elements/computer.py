"""A computer player that looks one move ahead over the totals its opponent may have."""

from collections import Counter
from itertools import combinations
from random import Random

from engines.elements.board import GIVE_UP_POINTS, KNOCK_POINTS, knocker_wins
from engines.elements.moves import Call, Move, Play
from engines.elements.view import View


def choose(view: View, rng: Random) -> Move:
    totals = opposing_totals(view)
    return max(
        view.legal_moves(), key=lambda move: worth(view, move, totals) + rng.uniform(0, 0.05)
    )


def opposing_totals(view: View) -> dict[int, float]:
    """The chance of each total, if the other hand is any of the unseen cards."""
    other = 1 - view.me
    hands = combinations(view.unseen.elements(), view.board.hand_sizes[other])
    counts = Counter(view.board.total(other, hand) for hand in hands)
    return {total: count / counts.total() for total, count in counts.items()}


def worth(view: View, move: Move, totals: dict[int, float]) -> float:
    """Roughly the points that the move will gain over the opponent."""
    mine, limit = view.total, view.board.limit
    match move:
        case Call.GIVE_UP:
            return -GIVE_UP_POINTS
        case Call.KNOCK:
            chance = sum(p for theirs, p in totals.items() if knocker_wins(limit, mine, theirs))
            return KNOCK_POINTS * (2 * chance - 1)
        case Play(card):
            mine, limit = mine - card, limit + card
        case Call.TAKE:
            mine, limit = mine + view.board.display[-1], limit - view.board.display[-1]
        case Call.DISCARD:
            mine -= 6
    return sum(p * _outlook(mine, theirs, limit) for theirs, p in totals.items())


def _outlook(mine: int, theirs: int, limit: int) -> float:
    """With the opponent to move."""
    if theirs <= limit and knocker_wins(limit, theirs, mine):
        return -1.7
    if mine <= limit:
        return 0.8
    return 0.04 * (theirs - mine)
