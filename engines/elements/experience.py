"""Tables learnt by self-play: what each move is worth, and the points that a position brings.

`python -m benchmarks.elements.self_play` rebuilds `experience.txt`. A row holds either what each
move in one situation loses against the best, or the expected points for each gap of the opponent's.
A gap is how far a total is over the limit. Each figure is one digit of base 36.
"""

from functools import cache
from importlib.resources import files

from engines.elements.board import DECK, HAND_SIZE, KNOCK_POINTS
from engines.elements.moves import PLAYS, Call, Move

MOVES: tuple[Move, ...] = (*PLAYS.values(), *Call)
SHARPNESS = 10.0  # A move that is one point better is played exp(SHARPNESS) times as often.
LOSS_STEP = 0.05  # One step of a stored loss is worth this many points.
OUTLOOK_STEP = 2 * KNOCK_POINTS / 35

LOWEST_GAP, HIGHEST_GAP = -6, 17
GAPS = HIGHEST_GAP - LOWEST_GAP + 1
TOPS = 7  # The display's top card is 1 to 6, or 0 when the display is empty.
PLAYED, TOOK, DISCARDED = range(3)  # These are the kinds of previous move.
SITUATIONS = 3 * TOPS * (GAPS // 2) * GAPS
OUTLOOKS = TOPS * GAPS

_DECK_SUM, _ASIDE = sum(DECK), len(DECK) - 2 * HAND_SIZE


def situation(
    gap: int, seen: int, their_cards: int, their_taken: int, limit: int, top: int, last: int
) -> int:
    """Return the table row for a situation. `seen` sums the open cards and the mover's hand."""
    expected = (_DECK_SUM - seen) * their_cards // (their_cards + _ASIDE) + their_taken - limit
    theirs = min(max(expected, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP
    mine = min(max(gap, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP
    return ((last * TOPS + top) * (GAPS // 2) + theirs // 2) * GAPS + mine


@cache
def gap_index(gap: int) -> int:
    return min(max(gap, LOWEST_GAP), HIGHEST_GAP) - LOWEST_GAP


def worths(row: int) -> list[float]:
    """Return the value in points of each of MOVES in this row, where the best move is worth 0."""
    return [-LOSS_STEP * int(digit, 36) for digit in _rows()[row]]


@cache
def outlooks(top: int, gap: int) -> tuple[float, ...]:
    """Return a player's expected points, by the `gap_index` of the opponent, who moves next."""
    row = _rows()[SITUATIONS + top * GAPS + gap_index(gap)]
    return tuple(OUTLOOK_STEP * int(digit, 36) - KNOCK_POINTS for digit in row)


@cache
def _rows() -> list[str]:
    return (files(__package__) / "experience.txt").read_text("ascii").split()
