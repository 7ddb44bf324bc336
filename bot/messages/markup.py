"""Discord's markup for places, people and times."""

import re
from collections.abc import Iterable


def channel_link(guild_id: int | None, channel_id: int) -> str:
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"


def mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)


def date(seconds: float) -> str:
    """Return markup that shows each reader this date and time in their own zone."""
    return f"<t:{round(seconds)}:f>"


def day(seconds: float) -> str:
    return f"<t:{round(seconds)}:d>"


def without_bold(text: str) -> str:
    """Remove bold markup. Escaped asterisks, as in a name, stay."""
    return re.sub(r"(\\.)|\*\*", lambda found: found[1] or "", text)


def as_plain_text(markdown: str) -> str:
    """Remove the markup that Kamon's own texts use, for an alt text."""
    lines = (line.removeprefix("-# ") for line in without_bold(markdown).splitlines())
    return re.sub(r"\\(.)", r"\1", " ".join(lines))


def when(seconds: float) -> str:
    """Return markup that shows a time as "in 2 hours"."""
    return f"<t:{round(seconds)}:R>"
