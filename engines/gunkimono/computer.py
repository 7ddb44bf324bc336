"""A computer player that weighs one turn."""

from random import Random

from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase, Yield
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score
from engines.gunkimono.view import View


def choose(view: View, rng: Random) -> Move:
    board = view.board
    match board.phase:
        case Phase.PLACE:
            placements = board.placements(view.hand, every_support=False)
            return max(
                placements,
                key=lambda place: _worth(board, place) + rng.random() / 10,
                default=Call.PASS,
            )
        case Phase.SCORE:
            assert board.last is not None
            return Score(
                tuple(
                    Reward.HONOR if _honor_worth(board, y) > y.points else Reward.POINTS
                    for y in board.yields(board.last)
                )
            )
        case Phase.BUILD:
            return Build(next(sq.each(max(board.sites(), key=int.bit_count))))
        case _:
            return Draw(
                max(
                    range(len(board.row)),
                    key=lambda slot: sum(half.icons for half in board.row[slot]),
                )
            )


def _worth(board: Board, place: Place) -> float:
    spent = 2.0 * (len(place.tile) == 1 or place.support is not None)
    return sum(max(y.points, _honor_worth(board, y)) for y in board.yields(place)) - spent


def _honor_worth(board: Board, gain: Yield) -> float:
    short = board.rules.stronghold_rows[-1] - board.army.honor[gain.troop]
    return 8 * gain.banner + 10 * min(gain.honor, max(0, short)) / board.rules.stronghold_rows[-1]
