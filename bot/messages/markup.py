"""Discord's markup for places, people and times."""

from collections.abc import Iterable


def channel_link(guild_id: int | None, channel_id: int) -> str:
    """A table's message is replaced every turn, so links point at its channel."""
    return f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"


def mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)


def when(seconds: float) -> str:
    """Shown to each reader as "in 2 hours"."""
    return f"<t:{round(seconds)}:R>"
