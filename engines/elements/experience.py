"""What self-play has learnt about a round: what each move is worth, and how a position ends.

`python -m benchmarks.elements.self_play` rebuilds `experience.txt`. A row of it is either a
situation's moves, each as what it loses against the best, or an outlook for each of the other's
gaps. A gap is how far a total is over the limit. Each figure is one digit of base 36.
"""

from functools import cache
from importlib.resources import files

from engines.elements.board import DECK, HAND_SIZE, KNOCK_POINTS
from engines.elements.moves import PLAYS, Call, Move

MOVES: tuple[Move, ...] = (*PLAYS.values(), *Call)
SHARPNESS = 10.0  # a move that is a point better is played e to this power times as often
LOSS_STEP = 0.05  # points
OUTLOOK_STEP = 2 * KNOCK_POINTS / 35

LOWEST_GAP, HIGHEST_GAP = -6, 17
GAPS = HIGHEST_GAP - LOWEST_GAP + 1
TOPS = 7  # the display's top card, or 0
PLAYED, TOOK, DISCARDED = range(3)  # the move before
SITUATIONS = 3 * TOPS * (GAPS // 2) * GAPS
OUTLOOKS = TOPS * GAPS

_DECK_SUM, _ASIDE = sum(DECK), len(DECK) - 2 * HAND_SIZE


def situation(
    gap: int, seen: int, their_cards: int, their_taken: int, limit: int, top: int, last: int
) -> int:
    """Its row. `seen` is the sum of the open cards and the mover's hand."""
    expected = (_DECK_SUM - seen) * their_cards // (their_cards + _ASIDE) + their_taken - limit
    theirs = min(max(expected, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP
    mine = min(max(gap, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP
    return ((last * TOPS + top) * (GAPS // 2) + theirs // 2) * GAPS + mine


@cache
def gap_index(gap: int) -> int:
    return min(max(gap, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP


def worths(row: int) -> list[float]:
    """In points, for each of MOVES."""
    return [-LOSS_STEP * int(digit, 36) for digit in _rows()[row]]


@cache
def outlooks(top: int, gap: int) -> tuple[float, ...]:
    """The points that a player with this gap gains, with the other to move, by `gap_index`."""
    row = _rows()[SITUATIONS + top * GAPS + gap_index(gap)]
    return tuple(OUTLOOK_STEP * int(digit, 36) - KNOCK_POINTS for digit in row)


@cache
def _rows() -> list[str]:
    return (files(__package__) / "experience.txt").read_text("ascii").split()
