"""What has happened in a game, as data. Each game defines its own kinds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True)
class Event:
    """Something that everyone saw, unless it is a Secret."""


@dataclass(frozen=True)
class Deed(Event):
    """The part of a seat's move that everyone saw."""

    seat: int


@dataclass(frozen=True)
class Secret(Event):
    """Something that only one seat saw."""

    seat: int


def seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(event for event in events if not isinstance(event, Secret) or event.seat == seat)


EventT = TypeVar("EventT", bound=Event)


def last_index(events: Sequence[Event], *kinds: type[Event]) -> int:
    """Return the index of the latest event of these kinds, or -1 if there is none."""
    return next((n for n in reversed(range(len(events))) if isinstance(events[n], kinds)), -1)


def last_of(events: Sequence[Event], kinds: tuple[type[EventT], ...]) -> EventT | None:
    return next((event for event in reversed(events) if isinstance(event, kinds)), None)
