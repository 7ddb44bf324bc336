"""A decision in a played game, and what each move was worth on what its player knew."""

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
_SENSIBLE_ATTEMPTS = 20  # after which the others play at random, as the plan may answer odd moves
_ALTERNATIVES = 4


@dataclass(frozen=True)
class Ahead:
    """How a move came to be played that was chosen before its turn."""

    own_moves: Sequence[Any]  # those that were played for the seat in between
    plan: str  # as it stood when it gave the move; empty for a move that the seat was bound to


@dataclass(frozen=True)
class Decision:
    number: int  # of the move in its game
    view: View[Any]  # when it was chosen
    move: Any
    ahead: Ahead | None = None
    hinted: bool = False  # its player asked for a hint in that turn


def evaluations(
    game: AnyGame,
    decision: Decision,
    rng: Random,
    effort: float,
    *including: Any,
    ways: int = _CONTINUATIONS,
) -> list[Chances]:
    """One, with the move that was made, if that was chosen on its turn.

    For a move chosen ahead there is one for each of a few ways in which the game might have gone on
    from then, such that its plan gives the same move. There are none if no such way is found. What
    really happened meanwhile plays no part.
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
    """Of the moves that are in all of them."""
    shared = (move for first in found[:1] for move in first if all(move in each for each in found))
    return {move: fmean(each[move] for each in found) for move in shared}


def supposing(game: AnyGame, view: View[Any], notations: Sequence[str]) -> View[Any]:
    """The view after the first steps of a turn, which must be ones that reveal nothing."""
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
