"""Choosing which events a screen tells."""

from collections.abc import Sequence
from typing import Any

from bot.gamekit.presenter import AnyPresenter, Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import length, lines, small
from engines.events import Deed, Event, last_index, last_of


def latest(presenter: AnyPresenter, scene: Scene[Any], most: int, start: int = 0) -> list[str]:
    """The last few lines of the log from event `start` on, after the latest lasting one."""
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
    return [told[index] for index in sorted(told)]


def since_own_move(presenter: AnyPresenter, scene: Scene[Any], most: int) -> list[str]:
    """The viewer's last move, and what has happened since."""
    start = max(0, _last_deed(scene.view.events, scene.view.seat))
    return latest(presenter, scene, most, start)


def headline(presenter: AnyPresenter, scene: Scene[Any], seat: int | None) -> str:
    """The one thing most worth knowing of what has happened since that seat's last move."""
    events = scene.view.events
    recent = events[_last_deed(events, seat) + 1 :]
    lasting = last_of(recent, presenter.lasting)
    told = (presenter.tell(event, scene) for event in ([lasting] if lasting else reversed(recent)))
    return next((line.splitlines()[0] for line in told if line and not isinstance(line, Aside)), "")


def _last_deed(events: Sequence[Event], seat: int | None) -> int:
    """Where that seat's latest move is, or -1."""
    own = (n for n, event in enumerate(events) if isinstance(event, Deed) and event.seat == seat)
    return max(own, default=-1)


def quoted(log: Sequence[str], room: int) -> str:
    """The lines as a quotation, less the oldest ones if there is no room for them."""
    while length(text := "\n".join(f"> {row}" for line in log for row in line.splitlines())) > room:
        log = log[1:]
        if not log:
            return ""
    return text
