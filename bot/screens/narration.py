"""Choosing which events a screen tells."""

from collections.abc import Sequence
from typing import Any

from bot.gamekit.presenter import AnyPresenter, Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import length, lines, small
from engines.events import Deed, Event, last_index, last_of


def latest(presenter: AnyPresenter, scene: Scene[Any], most: int, start: int = 0) -> list[str]:
    """The last few lines of the log from event `start` on, after the latest lasting one."""
    return list(_lines_by_event(presenter, scene, most, start).values())


def _lines_by_event(
    presenter: AnyPresenter, scene: Scene[Any], most: int, start: int
) -> dict[int, str]:
    events = scene.view.events
    told: dict[int, str] = {}
    asides: list[str] = []
    for index in range(len(events) - 1, start - 1, -1):
        if len(told) == most:
            break
        line = presenter.tell(events[index], scene)
        if isinstance(line, Aside):
            asides.insert(0, line)
        elif line:
            told[index], asides = lines(line, small(" · ".join(asides))), []
    lasting = last_index(events, *presenter.lasting)
    if lasting >= start and (line := presenter.tell(events[lasting], scene)):
        told.setdefault(lasting, line)
    return dict(sorted(told.items()))


def since_last_look(
    presenter: AnyPresenter, scene: Scene[Any], events_seen: int | None, most: int
) -> list[str]:
    """All that is new to the viewer, and at least their last move and what has followed it."""
    events, me = scene.view.events, scene.view.seat
    seen = len(events) if events_seen is None else events_seen
    start = min(seen, max(0, _last_deed(events, me)))
    told = _lines_by_event(presenter, scene, most, start)
    # A move that they make themselves counts as seen.
    return [
        f"📝 **Played for you:** {line}" if index >= seen and _is_deed(events[index], me) else line
        for index, line in told.items()
    ]


def headline(presenter: AnyPresenter, scene: Scene[Any], seat: int | None) -> str:
    """The one thing most worth knowing of what has happened since that seat's last move."""
    events = scene.view.events
    recent = events[_last_deed(events, seat) + 1 :]
    lasting = last_of(recent, presenter.lasting)
    told = (presenter.tell(event, scene) for event in ([lasting] if lasting else reversed(recent)))
    return next((line.splitlines()[0] for line in told if line and not isinstance(line, Aside)), "")


def _last_deed(events: Sequence[Event], seat: int | None) -> int:
    """Where that seat's latest move is, or -1."""
    return next((n for n in reversed(range(len(events))) if _is_deed(events[n], seat)), -1)


def _is_deed(event: Event, seat: int | None) -> bool:
    return isinstance(event, Deed) and event.seat == seat


def quoted(log: Sequence[str], room: int) -> str:
    """The lines as a quotation, less the oldest ones if there is no room for them."""
    while length(text := "\n".join(f"> {row}" for line in log for row in line.splitlines())) > room:
        log = log[1:]
        if not log:
            return ""
    return text
