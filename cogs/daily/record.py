"""A person's daily deals, as `/stats` shows them."""

from collections.abc import Container, Mapping

from bot.messages.blocks import lines, small
from bot.messages.language import Language
from cogs.daily.days import monday_of, streaks

_WEEKS = 4
_STARS = {1: "1️⃣", 2: "2️⃣", 3: "3️⃣"}


def record(stars: Mapping[int, int], lost: Container[int], today: int, say: Language) -> str:
    """Give the streaks, the stars and a calendar. `stars` has those of each day that counted."""
    if not stars:
        return ""

    def mark(day: int) -> str:
        return _STARS[stars[day]] if day in stars else "➖" if day in lost else "⬛"

    def week(monday: int) -> str:
        return "".join(map(mark, range(monday, min(monday + 7, today + 1))))

    # A streak is not broken until today has passed.
    streak = streaks({*stars, today}, lost)[today] - (today not in stars)
    best = max(streaks(stars, lost).values())
    return lines(
        say("**Daily deal** · {n} star", "**Daily deal** · {n} stars", n=sum(stars.values())),
        say("🔥 The streak is **{streak}**, and the best is **{best}**.", streak=streak, best=best),
        *(week(monday_of(today) - 7 * ago) for ago in reversed(range(_WEEKS))),
        small(say("These are the stars of the last four weeks. Each row begins on a Monday.")),
    )
