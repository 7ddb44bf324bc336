"""The hard computer: it tries its best placements against the next player's likely tiles.

Each is judged by its own worth, less the best answer to it, plus what it leaves for the rest of
the hand. The advice's figure is the move's own worth, in points by the end of the game.
"""

from dataclasses import replace
from heapq import nlargest
from random import Random
from statistics import fmean

from engines.gunkimono import computer
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.imagining import imagine
from engines.gunkimono.judgement import Judge
from engines.gunkimono.moves import Draw, Move, Place
from engines.gunkimono.tiles import Tile
from engines.gunkimono.view import View
from engines.seating import without
from engines.thinking import Advice

_CANDIDATES = 20
_HANDS = 4
_ANSWER, _FOLLOW_UP = 0.7, 0.5  # how much each counts, between two players


def advise(view: View, rng: Random, effort: float) -> Advice[Move]:
    board = view.board
    judge = Judge(board, computer.TUNED)
    if board.phase is Phase.DRAW:
        again = replace(board, phase=Phase.PLACE)
        worths = [_best(again, (tile,), smalls=False)[0] for tile in board.row]
        return Advice(Draw(worths.index(max(worths))), max(worths))
    placements = board.placements(view.hand, every_support=False)
    if board.phase is not Phase.PLACE or not placements:
        return Advice(computer.choose(view, rng, careless=False), 0)
    following = (board.seat + 1) % board.rules.players
    hands = [
        imagine(view, rng).hands[following] for _ in range(max(1, round(_HANDS * effort**0.5)))
    ]
    candidates = nlargest(max(3, round(_CANDIDATES * effort**0.5)), placements, key=judge.worth)

    def value(place: Place) -> float:
        after = _whole_turn(board, place)
        rest = without(view.hand, place.tile) if len(place.tile) == 2 else view.hand
        return judge.worth(place) + fmean(
            _aftermath(after, board.seat, rest, hand) for hand in hands
        )

    best = max(candidates, key=value)
    return Advice(_with_least_missed_support(board, best), judge.worth(best))


def _aftermath(board: Board, me: int, mine: tuple[Tile, ...], theirs: tuple[Tile, ...]) -> float:
    players = board.rules.players
    board = replace(board, seat=(me + 1) % players, phase=Phase.PLACE)
    answer, place = _best(board, theirs)
    if place:
        board = _whole_turn(board, place)
    follow_up, _ = _best(replace(board, seat=me, phase=Phase.PLACE), mine)
    goes_on = min(1, board.safe_draws / players / 2 + 0.4)
    return (_FOLLOW_UP * follow_up * goes_on - _ANSWER * answer) / (players - 1)


def _best(
    board: Board, hand: tuple[Tile, ...], *, smalls: bool = True
) -> tuple[float, Place | None]:
    judge = Judge(board, computer.TUNED)
    placements = (
        p for p in board.placements(hand, every_support=False) if smalls or len(p.tile) == 2
    )
    place = max(placements, key=judge.worth, default=None)
    return (judge.worth(place), place) if place else (0.0, None)


def _whole_turn(board: Board, place: Place) -> Board:
    after, _ = board.after(place)[0].after(Judge(board, computer.TUNED).scoring(place))
    while after.phase is Phase.BUILD:
        after, _ = after.after(computer.best_site(after))
    return after


def _with_least_missed_support(board: Board, place: Place) -> Place:
    """Spend the small tile of the troop whose honor is furthest along."""
    if place.support is None:
        return place
    return replace(place, support=max(board.army.smalls, key=board.army.honor.__getitem__))
