"""What the benchmarks know about each game.

A game may have a module here, named as its packages are, which sets `PROFILE`. A game that has none
is measured with the defaults.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any, NamedTuple

from bot.messages.actions import Action
from bot.messages.blocks import Button
from engines.arena import Strategy
from engines.catalog import package_name
from engines.contract import Options

# Yields the choices with which a person would decide ahead as the normal computer does. It is given
# a function that returns the player's view as it is after the choices so far.
Planner = Callable[[Callable[[], Any], Random], Iterator[Action]]


class Strength(NamedTuple):
    """The sizes of the matches in `benchmarks.strength`, which should take minutes on two cores."""

    effort: float = 0.1  # hard thinks less than at a table, to save time
    quick_games: int = 100
    hard_games: int = 100
    style_games: int = 30
    ismcts_games: int = 24


class Calibration(NamedTuple):
    """The size of the trial in `benchmarks.judging`."""

    effort: float = 0.1
    games: int = 200


class Friends(NamedTuple):
    """A group whose waiting `benchmarks.waiting` measures."""

    label: str
    people: int
    options: Options
    games: int
    target_hours: int


@dataclass(frozen=True)
class Profile:
    planner: Planner | None = None
    # Prunes the search for a move's buttons. It is given a draft and the move, both as text.
    may_lead_to: Callable[[str, str], bool] = lambda draft, wanted: True
    whole_turns: bool = False  # one button makes all the moves of a turn
    # Sorts a turn for `benchmarks.taps`, given the view before it and the buttons that it took.
    kind_of_turn: Callable[[Any, Sequence[Button]], str] = lambda view, pressed: ""
    opponents: Mapping[str, Strategy] = field(default_factory=dict)  # unlike the normal computer
    trial_options: Options = field(default_factory=dict)  # for strength and calibration
    strength: Strength = field(default_factory=Strength)
    calibration: Calibration = field(default_factory=Calibration)
    friends: Sequence[Friends] = ()
    planning_games: int = 200  # to measure what deciding ahead costs
    duration_games: int = 20  # for each figure in `durations.json`
    target_moves_per_second: int | None = None


def profile_of(game_id: str) -> Profile:
    name = f"{__name__}.{package_name(game_id)}"
    profile: Profile = import_module(name).PROFILE if find_spec(name) else Profile()
    return profile
