"""What has happened in a game, as data. Each game defines its own kinds."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    """Something that everyone saw, unless it is a Secret."""


@dataclass(frozen=True)
class Deed(Event):
    """What everyone saw of a seat's move."""

    seat: int


@dataclass(frozen=True)
class Secret(Event):
    """Something that only one seat saw."""

    seat: int


def seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(event for event in events if not isinstance(event, Secret) or event.seat == seat)
