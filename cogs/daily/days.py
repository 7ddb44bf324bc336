"""Days are numbered from 1970, and change at midnight UTC for everyone."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import UTC, date, datetime
from itertools import count

from bot.tables.hours import DAY, Span


def day_at(seconds: float) -> int:
    return int(seconds // DAY)


def end_of(day: int) -> float:
    return (day + 1) * DAY


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def monday_of(day: int) -> int:
    return day - date_of(day).weekday()


def mostly_within(outages: Iterable[Span]) -> set[int]:
    """Return the days of which these outages, which are in order, have taken more than half."""
    taken, counted_until = defaultdict[int, float](float), 0.0
    for began, ended in outages:
        start, counted_until = max(began, counted_until), max(ended, counted_until)
        for day in range(day_at(start), day_at(ended) + 1):
            taken[day] += max(0, min(ended, end_of(day)) - max(start, end_of(day - 1)))
    return {day for day, seconds in taken.items() if seconds > DAY / 2}


def streaks(played: Iterable[int], lost: Container[int]) -> dict[int, int]:
    """Return the length of the streak that each played day has ended. A lost day breaks none."""
    lengths: dict[int, int] = {}
    for day in sorted(played):
        before = next(n for n in count(day - 1, -1) if n in lengths or n not in lost)
        lengths[day] = lengths.get(before, 0) + 1
    return lengths
