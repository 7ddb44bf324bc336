"""Gunkimono's planner, opponents and trial sizes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from benchmarks.games import Calibration, Friends, Profile, Strength
from bot.messages.actions import Action
from bot.messages.blocks import Button
from cogs.gunkimono import drafts
from engines.contract import AnyGame
from engines.gunkimono import computer
from engines.gunkimono import squares as sq
from engines.gunkimono.judgement import tuned
from engines.gunkimono.moves import Call, Draw
from engines.gunkimono.tiles import HALF_PATTERN
from engines.gunkimono.view import View


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """The turn that it would play now."""
    view = look()
    mine, turn = view.as_if_my_turn(), drafts.read(view, "")
    while not turn.complete:
        move = computer.choose(replace(mine, board=turn.board), rng, careless=False)
        if move is Call.PASS:
            return
        if isinstance(move, Draw):
            yield turn.confirm(move)
            return
        turn = drafts.read(view, turn.then(move).detail)
    yield turn.confirm()


def may_lead_to(step: str, wanted: str) -> bool:
    """True unless a draft names a tile or a square that the wanted turn does not."""
    step = re.sub(r"group \S+( |$)", "", step)  # a group is named by any of its squares
    named = re.findall(rf"(?:{HALF_PATTERN})+|{sq.PATTERN}|on \w", step)
    columns = re.findall(r"\bin (\w)", step)
    return all(
        re.search(rf"\b{each}\b", wanted) for each in [*named, *(rf"{c}\d" for c in columns)]
    )


def kind_of_turn(view: View, pressed: Sequence[Button]) -> str:
    turn = pressed[-1].action.detail
    where = "elsewhere" if any(b.action.detail.endswith(" in") for b in pressed) else "marked"
    return f"{where}, support or stronghold" if re.search(" on |build|decline", turn) else where


def climbs(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = tuned(view.board.rules)._replace(stronghold=20, banner=1.5, exhaustion=0, small=0)
    return computer.choose(view, rng, careless=False, weights=weights)


def takes_points(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = tuned(view.board.rules)._replace(stronghold=0, banner=0, small=8)
    return computer.choose(view, rng, careless=False, weights=weights)


def spoils(game: AnyGame, view: Any, rng: Random) -> Any:
    weights = tuned(view.board.rules)._replace(rivals=5)
    return computer.choose(view, rng, careless=False, weights=weights)


PROFILE = Profile(
    planner=taps,
    may_lead_to=may_lead_to,
    whole_turns=True,
    kind_of_turn=kind_of_turn,
    opponents={"reckless": climbs, "timid": takes_points, "sly": spoils},
    strength=Strength(effort=0.3, quick_games=100, hard_games=100, style_games=30, ismcts_games=24),
    calibration=Calibration(effort=0.05, games=400),
    friends=[
        Friends("Gunkimono", people=4, options={}, games=30, target_hours=28),
        Friends(
            "Gunkimono, short", people=4, options={"stack": "short"}, games=30, target_hours=14
        ),
    ],
    planning_games=2000,
    duration_games=20,
    target_moves_per_second=3_000,
)
