"""How long a game takes, as `python -m benchmarks.durations` has measured it."""

import json
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

FILE_NAME = "durations.json"


class Duration(NamedTuple):
    turns: int
    waking_hours: float  # for friends who decide ahead, at day pace


Durations = Mapping[str, Mapping[int, Duration]]  # by the game's length, then by its seats


def read_durations(package: str) -> Durations:
    lengths = json.loads((files(package) / FILE_NAME).read_bytes())
    return {
        length: {int(seats): Duration(*figures) for seats, figures in by_seats.items()}
        for length, by_seats in lengths.items()
    }
