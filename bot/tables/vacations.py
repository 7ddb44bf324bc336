"""Time that a person takes off with `/away`."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.tables.hours import DAY, Span
from data.records import Preferences

LONGEST_DAYS = 21
DAYS_A_YEAR = 30

YEAR = 365 * DAY


def vacation_until(preferences: Preferences, now: float) -> float | None:
    return next((end for start, end in preferences.vacations if start <= now < end), None)


def days_left(preferences: Preferences, now: float, erased: Sequence[Span] = ()) -> int:
    """Return the most days of a vacation that could begin now, in place of any running one.

    `erased` are the vacations that they took before deleting their data.
    """
    past = (*taken_by(preferences, now), *erased)

    def fits(days: int) -> bool:
        year_began = now + days * DAY - YEAR
        taken = sum(max(0, end - max(start, year_began)) for start, end in past)
        return round(taken) + days * DAY <= DAYS_A_YEAR * DAY

    return max(filter(fits, range(1, LONGEST_DAYS + 1)), default=0)


def with_vacation(
    preferences: Preferences, now: float, days: int, erased: Sequence[Span] = ()
) -> tuple[Span, ...]:
    """Return a person's vacations with this one in place of any running one, ended now."""
    if days > (left := days_left(preferences, now, erased)):
        raise Refusal(
            "You can be away for {most} days a year. Days left: {left}. Nothing has changed.",
            most=DAYS_A_YEAR,
            left=left,
        )
    return taken_by(preferences, now) + (((now, now + days * DAY),) if days else ())


def taken_by(preferences: Preferences, now: float) -> tuple[Span, ...]:
    return tuple(
        (start, min(end, now))
        for start, end in preferences.vacations
        if start < now and end > now - YEAR
    )
