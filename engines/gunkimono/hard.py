"""The hard computer: it tries its best placements against the next player's likely tiles.

A placement is valued in points: its own worth, less the best answer to it, plus what it leaves for
the rest of the hand. The best move gets the winning chance of the position that it leads to. Every
other move gets the chance of that same position with fewer points, according to its lower value.
"""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from random import Random
from statistics import fmean

from engines.gunkimono import computer, standing
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.imagining import imagine
from engines.gunkimono.judgement import Judge
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score
from engines.gunkimono.tiles import Tile
from engines.gunkimono.view import View
from engines.seating import without

_CANDIDATES = 20
_HANDS = 4
_ANSWER, _FOLLOW_UP = 0.7, 0.5  # These weigh the rival's reply and our next turn, for two players.
_DRAWN = 0.2  # This weighs the best placement of a tile that has just been drawn.
_REALISED = 0.5  # Easy's placements rate 125 points a game below normal's, but it loses by 63.


def chances(view: View, rng: Random, effort: float, including: Sequence[Move]) -> dict[Move, float]:
    board = view.board
    match board.phase:
        case Phase.PLACE:
            values = _placements(view, rng, effort, including)
        case Phase.SCORE:
            values = _scorings(board)
        case Phase.BUILD:
            values = _sites(board, including)
        case _:
            values = _draws(board)
    moves = sorted(values, key=lambda move: -values[move])
    deficits = [_REALISED * (values[moves[0]] - values[move]) for move in moves]
    after = board if isinstance(best := moves[0], Draw) else _whole_turn(board, best)
    return dict(zip(moves, standing.chances_behind(after, view.me, deficits), strict=True))


def _placements(
    view: View, rng: Random, effort: float, including: Sequence[Move]
) -> dict[Move, float]:
    board, judge = view.board, Judge(view.board)
    following = (board.seat + 1) % board.rules.players
    hands = [
        imagine(view, rng).hands[following] for _ in range(max(1, round(_HANDS * effort**0.5)))
    ]
    placements = board.placements(view.hand, every_support=False)
    best = nlargest(max(3, round(_CANDIDATES * effort**0.5)), placements, key=judge.worth)
    candidates = [_with_least_missed_support(board, place) for place in best]
    candidates += [move for move in including if isinstance(move, Place)]

    def value(place: Place) -> float:
        after = _whole_turn(board, place)
        rest = without(view.hand, place.tile) if len(place.tile) == 2 else view.hand
        return judge.worth(place) + fmean(
            _aftermath(after, board.seat, rest, hand) for hand in hands
        )

    return {place: value(place) for place in dict.fromkeys(candidates)} or {Call.PASS: 0.0}


def _scorings(board: Board) -> dict[Move, float]:
    assert board.last is not None
    judge, gains = Judge(board), board.yields(board.last)
    return {
        move: sum(
            gain.points if reward is Reward.POINTS else judge.honor_worth(gain)
            for gain, reward in zip(gains, move.rewards, strict=True)
        )
        for move in board.moves_with(())
        if isinstance(move, Score)
    }


def _sites(board: Board, including: Sequence[Move]) -> dict[Move, float]:
    """Return the value in points of each site worth building on, and of declining for a turn."""
    lasting = 1 + Judge(board).lasting
    builds = [computer.best_square(group) for group in board.sites()]
    builds += [move for move in including if isinstance(move, Build)]
    values: dict[Move, float] = {}
    for build in builds:
        group = board.field.group_at(build.square)
        near, next_to_those = computer.hold(build.square, group)
        values[build] = (group.bit_count() - 1) * lasting + near / 10 + next_to_those / 1000
    return values | {Call.DECLINE: max(values.values()) * (1 - 1 / lasting) - 0.5}


def _draws(board: Board) -> dict[Move, float]:
    """Return the value in points of each draw. The stack counts as the average of the row."""
    worths = [_DRAWN * best_placement(board, (tile,), smalls=False)[0] for tile in board.row]
    row: dict[Move, float] = {Draw(slot): worth for slot, worth in enumerate(worths)}
    return row | {Draw(None): fmean(worths)}


def _aftermath(board: Board, me: int, mine: tuple[Tile, ...], theirs: tuple[Tile, ...]) -> float:
    players = board.rules.players
    board = replace(board, seat=(me + 1) % players, phase=Phase.PLACE)
    answer, place = best_placement(board, theirs)
    if place:
        board = _whole_turn(board, place)
    follow_up, _ = best_placement(replace(board, seat=me, phase=Phase.PLACE), mine)
    goes_on = min(1, board.safe_draws / players / 2 + 0.4)
    return (_FOLLOW_UP * follow_up * goes_on - _ANSWER * answer) / (players - 1)


def best_placement(
    board: Board, hand: tuple[Tile, ...], *, smalls: bool = True
) -> tuple[float, Place | None]:
    judge = Judge(board)
    placements = (
        p for p in board.placements(hand, every_support=False) if smalls or len(p.tile) == 2
    )
    place = max(placements, key=judge.worth, default=None)
    return (judge.worth(place), place) if place else (0.0, None)


def _whole_turn(board: Board, move: Place | Score | Build | Call) -> Board:
    """Return the board after the move and the normal computer's next steps, up to the draw."""
    after, _ = board.after(move)
    if isinstance(move, Place):
        after, _ = after.after(Judge(board).scoring(move))
    while after.phase is Phase.BUILD:
        after, _ = after.after(computer.best_site(after))
    return after


def _with_least_missed_support(board: Board, place: Place) -> Place:
    """Return the placement with any support changed to the spare troop that has the most honor."""
    if place.support is None:
        return place
    return replace(place, support=max(board.army.smalls, key=board.army.honor.__getitem__))
