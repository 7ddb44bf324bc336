"""Choosing which events a screen tells."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.gamekit.presenter import AnyPresenter, Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import small
from engines.events import Deed, Event, Secret, last_index

_MOST_LINES = 6


class Line(NamedTuple):
    event: float  # its index, or for news between two events a number between theirs
    text: str
    urgent: bool = False  # it is the last to go when there is no room


def log(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    return [line.text for line in _newest_first(presenter, scene, 0, ())][::-1]


def recent(presenter: AnyPresenter, scene: Scene[Any], most: int, start: int = 0) -> list[Line]:
    """Return the last few lines from event `start` on, and the latest lasting one."""
    found = list(islice(_newest_first(presenter, scene, start, presenter.log_only), most))[::-1]
    events = scene.view.events
    lasting = last_index(events, *presenter.lasting)
    if lasting >= start and (text := presenter.tell(events[lasting], scene.as_at(lasting))):
        others = (line for line in found if line.event != lasting)
        found = sorted([Line(lasting, text, urgent=True), *others], key=lambda line: line.event)
    return found


def since_last_look(presenter: AnyPresenter, scene: Scene[Any], seen: int | None) -> list[Line]:
    """Return what is new to the viewer, and at least all from their last move on."""
    events, me = scene.view.events, scene.view.seat
    seen = len(events) if seen is None else seen
    start = min(seen, max(0, _last_deed(events, me)))
    # A move that they make themselves counts as seen.
    for_them = {n for n in range(seen, len(events)) if _is_deed(events[n], me)}
    return [
        Line(line.event, scene.say("**Played for you:** {move}", move=line.text), urgent=True)
        if line.event in for_them
        else line
        for line in recent(presenter, scene, 4 * _MOST_LINES, start)
    ]


def shortenings(told: Sequence[Line], footnote: str = "") -> Iterator[str]:
    """Yield the lines as a quotation, then ever fewer of them, down to nothing."""
    by_worth = sorted(told, key=lambda line: (line.urgent, line.event), reverse=True)
    for count in range(min(len(told), _MOST_LINES), 0, -1):
        kept = [line.text for line in told if line in by_worth[:count]]
        rest = [small(footnote)] if footnote and count < len(told) else []
        yield _quoted([*kept, *rest])
        if count <= 2:
            yield _quoted([text.partition("\n")[0] for text in kept])
    yield ""


def headline(presenter: AnyPresenter, scene: Scene[Any], reader: int | None) -> str:
    """Return the end of the round if nobody has moved since, or else the others' latest move."""
    events = scene.view.events
    lasting = last_index(events, *presenter.lasting)
    if lasting >= max(0, last_index(events, Deed)):
        latest = presenter.tell(events[lasting], scene.as_at(lasting))
    else:
        since = max(lasting, _last_deed(events, reader)) + 1
        latest = next((line.text for line in recent(presenter, scene, 1, since)), None)
    return (latest or "").partition("\n")[0]


def _newest_first(
    presenter: AnyPresenter, scene: Scene[Any], start: int, skipped: tuple[type[Event], ...]
) -> Iterator[Line]:
    events, asides = scene.view.events, list[str]()
    for index in range(len(events), start - 1, -1):
        then = scene.as_at(index)
        if index < len(events) and not isinstance(event := events[index], skipped):
            # A seat's secrets are told as "you", which its earlier holder's were not.
            foreign = (
                isinstance(event, Secret) and then.players[event.seat] != scene.players[event.seat]
            )
            text = None if foreign else presenter.tell(event, then)
            if isinstance(text, Aside):
                asides.insert(0, text)
            elif text:
                yield Line(index, f"{text}\n{small(' · '.join(asides))}" if asides else text)
                asides = []
        for events_before, leaver in scene.handovers:
            if events_before == index and (index > start or not start):
                news = scene.say(
                    "**{name} took over {leaver}'s seat.**",
                    name=then.name(leaver.seat),
                    leaver=leaver.text,
                )
                yield Line(index - 0.5, news)


def _quoted(texts: Sequence[str]) -> str:
    return "\n".join(f"> {row}" for text in texts for row in text.splitlines())


def _last_deed(events: Sequence[Event], seat: int | None) -> int:
    """Return the index of that seat's latest move among the events, or -1."""
    return next((n for n in reversed(range(len(events))) if _is_deed(events[n], seat)), -1)


def _is_deed(event: Event, seat: int | None) -> bool:
    return isinstance(event, Deed) and event.seat == seat
