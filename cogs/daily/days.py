"""Days are numbered from 1970, and change at midnight UTC for everyone."""

from collections.abc import Collection
from datetime import UTC, date, datetime
from itertools import count

from bot.tables.hours import DAY


def day_at(seconds: float) -> int:
    return int(seconds // DAY)


def end_of(day: int) -> float:
    return (day + 1) * DAY


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def monday_of(day: int) -> int:
    return day - date_of(day).weekday()


def streak(played: Collection[int], day: int) -> int:
    """Count the days in a row that end with this one."""
    return next(n for n in count() if day - n not in played)
