"""How a normal computer decides ahead, as the taps that a person would make.

Each planner is given a function that returns the player's view as it is after the taps so far.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from benchmarks.deciding import elements, gunkimono, kobayakawa, krass_kariert
from bot.messages.actions import Action

Planner = Callable[[Callable[[], Any], Random], Iterator[Action]]

PLANNERS: dict[str, Planner] = {
    "kobayakawa": kobayakawa.taps,
    "elements": elements.taps,
    "krass-kariert": krass_kariert.taps,
    "gunkimono": gunkimono.taps,
}
