"""Gunkimono's planner, opponents and trial sizes. The planner chooses a turn and alternatives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from benchmarks.games import Calibration, Friends, Profile, Strength
from bot.gamekit.controls import draft
from bot.messages.actions import Action
from cogs.gunkimono import drafts
from engines.contract import AnyGame
from engines.gunkimono import computer
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Phase
from engines.gunkimono.judgement import Judge, Weights
from engines.gunkimono.moves import Build, Draw, Move
from engines.gunkimono.plan import MOST_TURNS
from engines.gunkimono.tiles import code
from engines.gunkimono.view import View


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """Its best turn, and as alternatives the best ones that lie away from those before."""
    view = look()
    mine, taken = view.as_if_my_turn(), 0
    judge = Judge(mine.board, computer.TUNED)
    placements = sorted(mine.board.placements(view.hand, every_support=False), key=judge.worth)
    for _ in range(MOST_TURNS):
        free = (p for p in reversed(placements) if not any(taken >> s & 1 for s in p.squares))
        if (place := next(free, None)) is None:
            return
        covered = sum(1 << square for square in place.squares)
        taken |= covered | sq.beside(covered)
        yield draft(f"tile {code(place.tile)}")
        if len(place.tile) == 2:
            yield draft(f"tile {code(place.tile)} {sq.name(place.squares[0])}")
        yield draft(place)
        yield from _finishing(mine, drafts.read(view, str(place)), rng)


def _finishing(mine: View, turn: drafts.Turn, rng: Random) -> Iterator[Action]:
    while not turn.complete:
        move: Move = computer.choose(replace(mine, board=turn.board), rng, careless=False)
        if turn.board.phase is Phase.DRAW:
            assert isinstance(move, Draw)
            yield turn.confirm(move)
            return
        if isinstance(move, Build):
            group = turn.board.field.group_at(move.square)
            first = sq.name(next(sq.each(group)))
            yield turn.then(f"group {first}" if group.bit_count() > 1 else "group")
        yield (step := turn.then(move))
        turn = drafts.read(turn.view, step.detail)
    yield turn.confirm()


def climbs(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = Weights(stronghold=20, banner=1.5, exhaustion=0, small=0)
    return computer.choose(view, rng, careless=False, weights=weights)


def takes_points(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = Weights(stronghold=0, banner=0, small=8)
    return computer.choose(view, rng, careless=False, weights=weights)


def spoils(game: AnyGame, view: Any, rng: Random) -> Any:
    return computer.choose(view, rng, careless=False, weights=Weights(rivals=5))


PROFILE = Profile(
    planner=taps,
    opponents={"reckless": climbs, "timid": takes_points, "sly": spoils},
    strength=Strength(effort=0.3, quick_games=100, hard_games=100, style_games=30, ismcts_games=24),
    calibration=Calibration(effort=0.05, games=400),
    friends=[
        Friends("Gunkimono", people=4, options={}, games=30, target_hours=28),
        Friends(
            "Gunkimono, short", people=4, options={"stack": "short"}, games=30, target_hours=14
        ),
    ],
    planning_games=300,
    duration_games=20,
    target_moves_per_second=3_000,
)
