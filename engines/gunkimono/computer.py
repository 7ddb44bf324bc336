"""The normal and easy computers, which weigh their own turn and no further."""

from random import Random

from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.judgement import Judge, Weights
from engines.gunkimono.moves import Build, Call, Draw, Move
from engines.gunkimono.view import View

_GLANCES = 25  # A careless player looks at only this many placements.


def choose(view: View, rng: Random, *, careless: bool, weights: Weights | None = None) -> Move:
    board = view.board
    match board.phase:
        case Phase.PLACE:
            judge = Judge(board, weights)
            seen = list(board.placements(view.hand, every_support=False))
            if careless:
                seen = rng.sample(seen, min(_GLANCES, len(seen)))
            return max(
                seen, key=lambda place: judge.worth(place) + rng.random() / 10, default=Call.PASS
            )
        case Phase.SCORE:
            assert board.last is not None
            return Judge(board, weights).scoring(board.last)
        case Phase.BUILD:
            return best_site(board)
    return Draw(
        max(range(len(board.row)), key=lambda slot: sum(half.icons for half in board.row[slot]))
    )


def best_site(board: Board) -> Build:
    return best_square(max(board.sites(), key=int.bit_count))


def best_square(group: sq.Squares) -> Build:
    """Return the move that builds on the group's square that is hardest to cut off."""
    return Build(max(sq.each(group), key=lambda square: hold(square, group)))


def hold(square: sq.Square, group: sq.Squares) -> tuple[int, int]:
    near = sq.beside(1 << square) & group
    return near.bit_count(), (sq.beside(near) & group).bit_count()
