"""The hard computer, which searches ahead over all the hands that the opponent may hold.

It never supposes that it will see the other hand. It keeps a chance for every hand that the
opponent may hold, updates those from each move as a player of their style would have made it,
and chooses one move for all of them at every point of the search. The likeliest lines go deepest.
"""

from contextlib import suppress
from functools import cache, lru_cache

from engines.elements import experience
from engines.elements.beliefs import Belief, Hand, read_opponent, replies, totals_in
from engines.elements.board import GIVE_UP_POINTS, KNOCK_POINTS, Board, hand_after, knocker_wins
from engines.elements.judgement import Totals, worth
from engines.elements.moves import Call, Move
from engines.elements.styles import Style
from engines.elements.view import View
from engines.thinking import tempered

_WORK = 20_000  # The search considers about this many opposing hands at an effort of 1.
_DEPTHS = 8
_MODESTY = 0.55


@cache
def match_chance(mine: int, theirs: int, goal: int) -> float:
    """Return the chance of beating an equal from this score, if one round in five is given up."""
    if max(mine, theirs) >= goal:
        return float(mine > theirs)
    chance = 0.0
    for points, share in ((KNOCK_POINTS, 0.8), (GIVE_UP_POINTS, 0.2)):
        won = match_chance(mine + points, theirs, goal)
        lost = match_chance(mine, theirs + points, goal)
        chance += share / 2 * (won + lost)
    return chance


@lru_cache(maxsize=2)  # The search is deterministic, and a review repeats the same question.
def chances(view: View, effort: float) -> dict[Move, float]:
    belief, style = read_opponent(view)
    search = _Search(view, style, round(_WORK * effort))
    values = search.options(view.board, view.hand, belief, 1, least=2)  # Estimate, with no search.
    with suppress(_WorkSpent):
        for depth in range(_DEPTHS):
            values = search.options(view.board, view.hand, belief, 1, least=0.5 / 4**depth)
    return {
        move: tempered(value, _MODESTY, search.lost, search.won) for move, value in values.items()
    }


def _outlook(board: Board, seat: int, hand: Hand, totals: Totals) -> float:
    """Return the points that the seat can expect from the round when its opponent moves next."""
    limit = board.limit
    outlooks = experience.outlooks(board.top, board.total(seat, hand) - limit)
    return sum(p * outlooks[experience.gap_index(theirs - limit)] for theirs, p in totals)


class _WorkSpent(Exception):
    pass


class _Search:
    """A search whose values are chances of winning the match, weighted by each line's chance."""

    def __init__(self, view: View, style: Style, work: int) -> None:
        self._me, self._style, self._work = view.me, style, work
        scores, goal = view.board.scores, view.board.goal
        mine, theirs = scores[view.me], scores[1 - view.me]
        self.won = match_chance(mine + KNOCK_POINTS, theirs, goal)
        self.lost = match_chance(mine, theirs + KNOCK_POINTS, goal)
        self._conceded = match_chance(mine + GIVE_UP_POINTS, theirs, goal)
        self._gave_up = match_chance(mine, theirs + GIVE_UP_POINTS, goal)

    def options(
        self, board: Board, hand: Hand, belief: Belief, reach: float, least: float
    ) -> dict[Move, float]:
        """Return each legal move's value, searching deeper while `reach` is `least` or more."""
        totals = totals_in(belief, board, 1 - self._me)
        mass, mine = sum(belief.values()), board.total(self._me, hand)
        values: dict[Move, float] = {}
        for move in board.moves_with(hand):
            if move is Call.GIVE_UP:
                values[move] = mass * self._gave_up
            elif move is Call.KNOCK:
                values[move] = self._chance(mass, worth(board, mine, move, totals))
            elif reach < least:
                points = _outlook(board.after(move), self._me, hand_after(hand, move), totals)
                values[move] = self._chance(mass, points)
            else:
                values[move] = self._answered(
                    board.after(move), move, hand_after(hand, move), belief, reach, least
                )
        return values

    def _chance(self, mass: float, points: float) -> float:
        swing = points / KNOCK_POINTS * (self.won - self.lost)
        return (mass * (self.won + self.lost) + swing) / 2

    def _answered(
        self, board: Board, last: Move, hand: Hand, belief: Belief, reach: float, least: float
    ) -> float:
        self._work -= len(belief) + 8
        if self._work < 0:
            raise _WorkSpent
        value, mass, mine = 0.0, sum(belief.values()), board.total(self._me, hand)
        for move, hands in replies(board, last, belief, self._style).items():
            if move is Call.GIVE_UP:
                value += sum(hands.values()) * self._conceded
            elif move is Call.KNOCK:
                for theirs, weight in hands.items():
                    beaten = knocker_wins(board.limit, board.total(1 - self._me, theirs), mine)
                    value += weight * (self.lost if beaten else self.won)
            else:
                onward = reach * sum(hands.values()) / mass / 2
                value += max(self.options(board.after(move), hand, hands, onward, least).values())
        return value
