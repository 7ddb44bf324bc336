"""How long a game takes, as `python -m benchmarks.durations` has measured it."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

FILE_NAME = "durations.json"


class Duration(NamedTuple):
    turns: int
    # Waking hours at day pace, among friends who all decide ahead or who all wait for their turns.
    hours_ahead: float
    hours_waiting: float


Durations = Mapping[str, Mapping[int, Duration]]  # by the game's length, then by its seats


def read_durations(package: str) -> Durations:
    """Read a game's measured durations. There are none until the benchmark has been run for it."""
    file = files(package) / FILE_NAME
    lengths = json.loads(file.read_bytes()) if file.is_file() else {}
    return {
        length: {int(seats): Duration(*figures) for seats, figures in by_seats.items()}
        for length, by_seats in lengths.items()
    }
