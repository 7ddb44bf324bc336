"""Models of how an opponent chooses their moves."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import exp

from engines.elements import experience, judgement
from engines.elements.board import DECK, GIVE_UP_POINTS, Board
from engines.elements.moves import Call, Move

# A Choosing takes the mover's total and legal moves, and returns the chance of each move.
Choosing = Callable[[int, Sequence[Move]], list[float]]
# A Style takes a board and the move that led to it, and returns a Choosing.
Style = Callable[[Board, Move | None], Choosing]

_SHARPNESS = 5.0  # A plain player picks a move one point better exp(_SHARPNESS) times as often.
_SLIPS = 0.02
_NEGLIGIBLE = 0.03
_LAST: dict[Move | None, int] = {Call.TAKE: experience.TOOK, Call.DISCARD: experience.DISCARDED}


def plain(board: Board, last: Move | None) -> Choosing:
    """Return a model of a player who looks one move ahead, as the normal computer does."""
    assert board.to_move is not None
    unseen = Counter(DECK) - Counter(board.open_cards)
    totals = judgement.totals_of(board, 1 - board.to_move, unseen)

    @cache
    def appeal(total: int, move: Move) -> float:
        return exp(_SHARPNESS * judgement.worth(board, total, move, totals))

    return lambda total, moves: _with_slips([appeal(total, move) for move in moves])


def practised(board: Board, last: Move | None) -> Choosing:
    """Return a model of a player who follows the self-play tables but never concedes the match."""
    assert board.to_move is not None
    limit, other = board.limit, 1 - board.to_move
    besides_total = sum(board.open_cards) - sum(board.taken[board.to_move])
    rest = board.hand_sizes[other], sum(board.taken[other]), limit, board.top
    kind = _LAST.get(last, experience.PLAYED)
    may_give_up = board.scores[other] + GIVE_UP_POINTS < board.goal

    def choosing(total: int, moves: Sequence[Move]) -> list[float]:
        row = experience.situation(total - limit, besides_total + total, *rest, kind)
        appeal = _practised_appeal(row, may_give_up)
        return _with_slips([appeal[move] for move in moves])

    return choosing


def blend(plainness: float) -> Style:
    if min(plainness, 1 - plainness) < _NEGLIGIBLE:
        return plain if plainness > 0.5 else practised

    def style(board: Board, last: Move | None) -> Choosing:
        one, other = plain(board, last), practised(board, last)
        return lambda total, moves: [
            plainness * p + (1 - plainness) * q
            for p, q in zip(one(total, moves), other(total, moves), strict=True)
        ]

    return style


@lru_cache(maxsize=4096)
def _practised_appeal(row: int, may_give_up: bool) -> dict[Move, float]:
    worths = zip(experience.MOVES, experience.worths(row), strict=True)
    appeal = {move: exp(experience.SHARPNESS * worth) for move, worth in worths}
    return appeal if may_give_up else appeal | {Call.GIVE_UP: 1e-12}


def _with_slips(appeals: list[float]) -> list[float]:
    scale, slip = (1 - _SLIPS) / sum(appeals), _SLIPS / len(appeals)
    return [appeal * scale + slip for appeal in appeals]
