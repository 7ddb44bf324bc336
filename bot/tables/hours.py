"""Time that counts: all of it, less quiet hours, vacations and outages."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import lru_cache
from heapq import merge
from itertools import count
from zoneinfo import ZoneInfo

from data.records import Preferences

Span = tuple[float, float]

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@lru_cache(maxsize=1024)
def zone_named(name: str) -> tzinfo:
    """An IANA zone, or a fixed offset such as `UTC+05:30`."""
    if name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name)


def quiet_spans(preferences: Preferences, since: float) -> Iterator[Span]:
    """Yield a person's quiet hours, day after day. They follow the wall clock as it changes."""
    if preferences.quiet_from == preferences.quiet_until:
        return
    zone = zone_named(preferences.time_zone)
    today = datetime.fromtimestamp(since, zone).date()
    for days in count(-1):
        first = today + timedelta(days)
        last = first + timedelta(preferences.quiet_until < preferences.quiet_from)
        start = datetime.combine(first, time(*divmod(preferences.quiet_from, 60)), zone).timestamp()
        end = datetime.combine(last, time(*divmod(preferences.quiet_until, 60)), zone).timestamp()
        if end > max(start, since):
            yield start, end


def after(start: float, seconds: float, pauses: Iterable[Span]) -> float:
    """Return when that much time has run outside the pauses, which are sorted and may overlap.

    The result is never inside a pause.
    """
    for began, ended in pauses:
        if ended <= start:
            continue
        if start + seconds < began:
            break
        seconds -= max(0, began - start)
        start = ended
    return start + seconds


def awake_at(preferences: Preferences, now: float) -> float:
    """Return now, or else the end of the quiet hours or vacation that the person is in."""
    return after(now, 0, merge(quiet_spans(preferences, now), preferences.vacations))
