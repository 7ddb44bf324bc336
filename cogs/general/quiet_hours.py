"""Reading the quiet hours that people type."""

import re
import unicodedata

from bot.errors import Refusal
from bot.messages.language import codes, language

_DAY = 24 * 60
_LONGEST_QUIET = 12 * 60
_TIME = r"([0-9]{1,2})(?:[:.h時]?([0-9]{2}|(?<=時)[0-9])分?|時)?\s*(?:(am|pm)|uhr)?"
_SPAN = re.compile(
    rf"(?:von )?{_TIME}\s*(?:[-‐–—−ー~〜]|to|until|bis|から)\s*翌?\s*{_TIME}(?:まで)?"
)
_TIME_OF_DAY = re.compile(r"(午前|朝|午後|夜)\s*(1[0-2]|0?[0-9])(?![0-9])")


def read_quiet_hours(typed: str) -> tuple[int, int]:
    """Read typed quiet hours, as their start and end in minutes after midnight."""
    text = unicodedata.normalize("NFKC", typed).strip().lower().replace("時半", ":30")
    text = _TIME_OF_DAY.sub(_on_a_24_hour_clock, text)
    if any(text in (say("off"), say("none")) for say in map(language, codes())):
        return 0, 0
    match = _SPAN.fullmatch(text)
    if match is None or bool(match[3]) != bool(match[6]):
        raise Refusal("Give quiet hours as `22-7`, `22:30-07:00`, `10pm-7am` or `off`.")
    start, end = _minutes(*match.groups()[:3]), _minutes(*match.groups()[3:])
    if start == end:
        raise Refusal("Quiet hours must end at another time than they begin. For none, give `off`.")
    if (end - start) % _DAY > _LONGEST_QUIET:
        raise Refusal(
            "Quiet hours can last up to 12 hours, and {start} to {end} is longer.",
            start=clock_face(start),
            end=clock_face(end),
        )
    return start, end


def clock_face(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _on_a_24_hour_clock(japanese: re.Match[str]) -> str:
    part, hour = japanese[1], int(japanese[2]) % 12
    return str(hour + 12 * (part == "午後" or (part == "夜" and hour >= 6)))


def _minutes(hours: str, minutes: str | None, half: str | None) -> int:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour * 60 + minute > _DAY or (half and not 1 <= hour <= 12):
        raise Refusal("{time} is not a time of day.", time=f"{hour}:{minute:02}{half or ''}")
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    return (hour * 60 + minute) % _DAY
