"""Decisions in a played game, and the value of each move given what its player knew."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any

from engines.contract import AnyGame, AnyState, IllegalMove, View
from engines.plans import PlanDropped
from engines.thinking import Level

Chances = dict[Any, float]

_CONTINUATIONS = 4
_ATTEMPTS = 80
_SENSIBLE_ATTEMPTS = 20  # Later attempts play at random, since a plan may answer odd moves.
_ALTERNATIVES = 4


@dataclass(frozen=True)
class Ahead:
    """The circumstances of a move that was chosen before its turn."""

    own_moves: Sequence[Any]  # These moves were played for the seat between choice and turn.
    plan: str  # This is the plan as it stood when it gave the move, or empty for a committed move.


@dataclass(frozen=True)
class Decision:
    number: int  # This is the move's position in the game's list of moves.
    view: View[Any]  # This is what the player saw when they chose the move.
    move: Any
    ahead: Ahead | None = None
    hinted: bool = False  # The player asked for a hint in that turn.


def evaluations(
    game: AnyGame,
    decision: Decision,
    rng: Random,
    effort: float,
    *including: Any,
    ways: int = _CONTINUATIONS,
) -> list[Chances]:
    """Return a list of evaluations of the decision, each giving the chance after several moves.

    A move chosen on its turn gets one. A move chosen ahead gets one for each of a few imagined
    continuations in which its plan gives the same move, or none if no such continuation is found.
    What really happened in between is ignored.
    """
    if decision.ahead is None:
        return [game.evaluate(decision.view, rng, effort, decision.move, *including)]
    found: list[Chances] = []
    wanted = [decision.move, *including]
    for state in islice(_continuations(game, decision, decision.ahead, rng), ways):
        legal = [move for move in wanted if _allowed(state, move)]
        chances = game.evaluate(state.view(state.to_move), rng, effort / ways, *legal)
        wanted += [] if found else islice(chances, _ALTERNATIVES)
        # Where another move is impossible, the one that was made stands in for it.
        found.append({move: chances.get(move, chances[decision.move]) for move in wanted})
    return found


def averaged(found: Sequence[Chances]) -> Chances:
    """Return the mean chance of each move that appears in every one of the evaluations."""
    shared = (move for first in found[:1] for move in first if all(move in each for each in found))
    return {move: fmean(each[move] for each in found) for move in shared}


def supposing(game: AnyGame, view: View[Any], notations: Sequence[str]) -> View[Any]:
    """Return the view after the first steps of a turn. The steps must reveal nothing hidden."""
    state = game.imagine(view, Random(0))
    for notation in notations:
        state = state.play(game.parse_move(notation))
    return state.view(view.seat) if notations else view


def _continuations(
    game: AnyGame, decision: Decision, ahead: Ahead, rng: Random
) -> Iterator[AnyState]:
    seat = decision.view.me
    for attempt in range(_ATTEMPTS):
        level = Level.NORMAL if attempt < _SENSIBLE_ATTEMPTS else Level.RANDOM
        state, own_moves = game.imagine(decision.view, rng), list(ahead.own_moves)
        began = state.round
        with suppress(IllegalMove, PlanDropped):
            while state.to_move is not None and state.round == began:
                view = state.view(state.to_move)
                if state.to_move != seat:
                    state = state.play(game.computer_move(view, rng, level))
                elif own_moves:
                    state = state.play(own_moves.pop(0))
                else:
                    move = (
                        game.parse_plan(ahead.plan).follow(view)[0] if ahead.plan else decision.move
                    )
                    if move == decision.move and _allowed(state, move):
                        yield state
                    break


def _allowed(state: AnyState, move: Any) -> bool:
    try:
        state.play(move)
    except IllegalMove:
        return False
    return True
