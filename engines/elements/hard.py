"""The hard computer: a search over beliefs.

It never supposes that it will see the other hand. It keeps a chance for every hand that the
opponent may hold, updates those from each move as a roughly sensible player would have made it,
and chooses one move for all of them at every point of the search. The likeliest lines go deepest.
The advice's figure is the chance of winning the match.
"""

from functools import cache
from random import Random

from engines.elements.beliefs import Belief, Hand, believe, replies, totals_in
from engines.elements.board import (
    GIVE_UP_POINTS,
    KNOCK_POINTS,
    Board,
    hand_after,
    knocker_wins,
)
from engines.elements.judgement import worth
from engines.elements.moves import Call, Move
from engines.elements.view import View
from engines.thinking import Advice

_WORK = 25_000  # opposing hands considered
_UNREADABLE = 0.003  # it picks at random among moves this close


@cache
def match_chance(mine: int, theirs: int, goal: int) -> float:
    """Between equals, where one round in five is given up."""
    if max(mine, theirs) >= goal:
        return float(mine > theirs)
    return sum(
        share
        / 2
        * (match_chance(mine + points, theirs, goal) + match_chance(mine, theirs + points, goal))
        for points, share in ((KNOCK_POINTS, 0.8), (GIVE_UP_POINTS, 0.2))
    )


def advise(view: View, rng: Random, effort: float) -> Advice[Move]:
    search, belief = _Search(view, round(_WORK * effort)), believe(view)
    values, least = search.options(view.board, view.hand, belief, 1, 2), 0.5
    while least > 1e-5:
        try:
            values, least = search.options(view.board, view.hand, belief, 1, least), least / 4
        except _OutOfTime:
            break
    move = max(values, key=lambda move: values[move] + rng.uniform(0, _UNREADABLE))
    return Advice(move, values[move])


class _OutOfTime(Exception):
    pass


class _Search:
    """Values are chances of winning the match, weighted by the chance of getting there."""

    def __init__(self, view: View, work: int) -> None:
        self._me, self._work = view.me, work
        mine, theirs, goal = (
            view.board.scores[view.me],
            view.board.scores[1 - view.me],
            view.board.goal,
        )
        self._won, self._lost = (
            match_chance(mine + a, theirs + b, goal)
            for a, b in ((KNOCK_POINTS, 0), (0, KNOCK_POINTS))
        )
        self._conceded, self._gave_up = (
            match_chance(mine + a, theirs + b, goal)
            for a, b in ((GIVE_UP_POINTS, 0), (0, GIVE_UP_POINTS))
        )

    def options(
        self, board: Board, hand: Hand, belief: Belief, reach: float, least: float
    ) -> dict[Move, float]:
        """A line is followed while its `reach` is `least` or more, and then judged by eye."""
        totals = totals_in(belief, board, 1 - self._me)
        mass, mine = sum(belief.values()), board.total(self._me, hand)
        values: dict[Move, float] = {}
        for move in board.moves_with(self._me, hand):
            if move is Call.GIVE_UP:
                values[move] = mass * self._gave_up
            elif move is Call.KNOCK or reach < least:
                lead = worth(board, mine, move, totals) / KNOCK_POINTS
                values[move] = (
                    mass * (self._won + self._lost) + lead * (self._won - self._lost)
                ) / 2
            else:
                values[move] = self._answered(
                    board.after(move), hand_after(hand, move), belief, reach, least
                )
        return values

    def _answered(
        self, board: Board, hand: Hand, belief: Belief, reach: float, least: float
    ) -> float:
        self._work -= len(belief) + 8
        if self._work < 0:
            raise _OutOfTime
        value, mass, mine = 0.0, sum(belief.values()), board.total(self._me, hand)
        for move, hands in replies(board, belief).items():
            if move is Call.GIVE_UP:
                value += sum(hands.values()) * self._conceded
            elif move is Call.KNOCK:
                for theirs, weight in hands.items():
                    beaten = knocker_wins(board.limit, board.total(1 - self._me, theirs), mine)
                    value += weight * (self._lost if beaten else self._won)
            else:
                onward = reach * sum(hands.values()) / mass / 2
                value += max(self.options(board.after(move), hand, hands, onward, least).values())
        return value
