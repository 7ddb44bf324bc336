"""The hard computer: a search over beliefs.

It never supposes that it will see the other hand. It keeps a chance for every hand that the
opponent may hold, updates those from each move as a roughly sensible player would have made it,
and chooses one move for all of them at every point of the search. The likeliest lines go deepest.
The advice's figure is the chance of winning the match.
"""

from contextlib import suppress
from functools import cache
from random import Random

from engines.elements.beliefs import Belief, Hand, believe, replies, totals_in
from engines.elements.board import GIVE_UP_POINTS, KNOCK_POINTS, Board, hand_after, knocker_wins
from engines.elements.judgement import worth
from engines.elements.moves import Call, Move
from engines.elements.view import View
from engines.thinking import Advice

_WORK = 25_000  # opposing hands considered
_DEPTHS = 8
_UNREADABLE = 0.003  # it picks at random among moves this close


@cache
def match_chance(mine: int, theirs: int, goal: int) -> float:
    """Between equals, where one round in five is given up."""
    if max(mine, theirs) >= goal:
        return float(mine > theirs)
    chance = 0.0
    for points, share in ((KNOCK_POINTS, 0.8), (GIVE_UP_POINTS, 0.2)):
        won = match_chance(mine + points, theirs, goal)
        lost = match_chance(mine, theirs + points, goal)
        chance += share / 2 * (won + lost)
    return chance


def advise(view: View, rng: Random, effort: float) -> Advice[Move]:
    search, belief = _Search(view, round(_WORK * effort)), believe(view)
    values = search.options(view.board, view.hand, belief, 1, least=2)  # no line is followed
    with suppress(_WorkSpent):
        for depth in range(_DEPTHS):
            values = search.options(view.board, view.hand, belief, 1, least=0.5 / 4**depth)
    move = max(values, key=lambda move: values[move] + rng.uniform(0, _UNREADABLE))
    return Advice(move, values[move])


class _WorkSpent(Exception):
    pass


class _Search:
    """Values are chances of winning the match, weighted by the chance of getting there."""

    def __init__(self, view: View, work: int) -> None:
        self._me, self._work = view.me, work
        scores, goal = view.board.scores, view.board.goal
        mine, theirs = scores[view.me], scores[1 - view.me]
        self._won = match_chance(mine + KNOCK_POINTS, theirs, goal)
        self._lost = match_chance(mine, theirs + KNOCK_POINTS, goal)
        self._conceded = match_chance(mine + GIVE_UP_POINTS, theirs, goal)
        self._gave_up = match_chance(mine, theirs + GIVE_UP_POINTS, goal)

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
            raise _WorkSpent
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
