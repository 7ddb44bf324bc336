"""Estimates of what a move is worth, looking one move ahead."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from engines.elements.board import GIVE_UP_POINTS, KNOCK_POINTS, Board, knocker_wins
from engines.elements.moves import Call, Move, Play

Totals = tuple[tuple[int, float], ...]  # Each possible total is paired with its chance.


@lru_cache(maxsize=4096)
def hands_from(cards: tuple[int, ...], size: int) -> Mapping[tuple[int, ...], int]:
    """Return each hand that these sorted cards can make, with the number of ways to make it."""
    return Counter(combinations(cards, size))


def totals_of(board: Board, seat: int, unseen: Counter[int]) -> Totals:
    """Return the chance of each total for a seat whose hand is a random set of unseen cards."""
    return _totals(tuple(sorted(unseen.elements())), board.hand_sizes[seat], sum(board.taken[seat]))


@lru_cache(maxsize=20_000)
def _totals(cards: tuple[int, ...], size: int, taken: int) -> Totals:
    counts: Counter[int] = Counter()
    for hand, ways in hands_from(cards, size).items():
        counts[sum(hand) + taken] += ways
    everything = counts.total()
    return tuple((total, ways / everything) for total, ways in counts.items())


def worth(board: Board, mine: int, move: Move, totals: Totals) -> float:
    """Return a rough estimate of the points that the move will gain over the opponent."""
    limit = board.limit
    match move:
        case Call.GIVE_UP:
            return -GIVE_UP_POINTS
        case Call.KNOCK:
            chance = sum(p for theirs, p in totals if knocker_wins(limit, mine, theirs))
            return KNOCK_POINTS * (2 * chance - 1)
        case Play(card):
            mine, limit = mine - card, limit + card
        case Call.TAKE:
            mine, limit = mine + board.display[-1], limit - board.display[-1]
        case Call.DISCARD:
            mine -= 6
    return _mean_outlook(mine, limit, totals)


@lru_cache(maxsize=8192)
def _mean_outlook(mine: int, limit: int, totals: Totals) -> float:
    return sum(p * outlook(mine, theirs, limit) for theirs, p in totals)


def outlook(mine: int, theirs: int, limit: int) -> float:
    """Return a rough value in points for the holder of `mine` when the opponent moves next."""
    if theirs <= limit and knocker_wins(limit, theirs, mine):
        return -1.7
    if mine <= limit:
        return 0.8
    return 0.04 * (theirs - mine)
