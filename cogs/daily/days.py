"""Days are numbered from 1970, and change at midnight UTC for everyone."""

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


def lost_days(outages: Iterable[Span]) -> set[int]:
    """Return the days of which an outage has taken more than half."""
    return {
        day
        for began, ended in outages
        for day in range(day_at(began), day_at(ended) + 1)
        if min(ended, end_of(day)) - max(began, end_of(day - 1)) > DAY / 2
    }


def streaks(played: Iterable[int], lost: Container[int]) -> dict[int, int]:
    """Return the length of the streak that each played day has ended. A lost day breaks none."""
    lengths: dict[int, int] = {}
    for day in sorted(played):
        before = next(n for n in count(day - 1, -1) if n in lengths or n not in lost)
        lengths[day] = lengths.get(before, 0) + 1
    return lengths
