"""Reading the quiet hours that people type."""

import re
import unicodedata

from bot.errors import Refusal

_DAY = 24 * 60
_LONGEST_QUIET = 12 * 60
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?\s*(am|pm)?"
_SPAN = re.compile(rf"{_TIME}\s*(?:-|–|—|to|until)\s*{_TIME}")


def read_quiet_hours(typed: str) -> tuple[int, int]:
    """Minutes after midnight."""
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    if text in ("off", "none"):
        return 0, 0
    match = _SPAN.fullmatch(text)
    if match is None or bool(match[3]) != bool(match[6]):
        raise Refusal("Give quiet hours as `22-7`, `22:30-07:00`, `10pm-7am` or `off`.")
    start, end = _minutes(*match.groups()[:3]), _minutes(*match.groups()[3:])
    if start == end:
        raise Refusal("Quiet hours must end at another time than they begin. For none, give `off`.")
    if (end - start) % _DAY > _LONGEST_QUIET:
        raise Refusal(
            "Quiet hours can last up to 12 hours, "
            f"and {clock_face(start)} to {clock_face(end)} is longer."
        )
    return start, end


def clock_face(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _minutes(hours: str, minutes: str | None, half: str | None) -> int:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour * 60 + minute > _DAY or (half and not 1 <= hour <= 12):
        raise Refusal(f"{hour}:{minute:02}{half or ''} is not a time of day.")
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    return (hour * 60 + minute) % _DAY
