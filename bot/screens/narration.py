"""Choosing which events a screen tells. A story runs in order, and is cut only at its old end."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.gamekit.presenter import AnyPresenter, Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import small
from bot.tables.table import Table
from engines.events import Deed, Event, Secret, last_index

_MOST_LINES = 6

_Teller = Callable[[Scene[Any], int], str | None]


class Line(NamedTuple):
    event: float  # its index, or for news between two events a number between theirs
    text: str


def log(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    told = _newest_first(scene, 0, lambda then, n: presenter.tell(then.view.events[n], then))
    return [line.text for line in told][::-1]


def recent(presenter: AnyPresenter, scene: Scene[Any], most: int, start: int = 0) -> list[Line]:
    """Return the last few lines from event `start` on."""

    def tell(then: Scene[Any], index: int) -> str | None:
        unsaid = isinstance(then.view.events[index], presenter.log_only)
        return None if unsaid else presenter.sum_up(then, index)

    return list(islice(_newest_first(scene, start, tell), most))[::-1]


def since_last_look(
    presenter: AnyPresenter, scene: Scene[Any], seen: int | None, shown: int | None = None
) -> list[Line]:
    """Return what is new to the viewer, and at least all from their last move on.

    It begins after the ending that is `shown` as a picture, or else after the latest one.
    """
    events, me = scene.view.events, scene.view.seat
    seen = len(events) if seen is None else seen
    ending = last_index(events, *presenter.endings) if shown is None else shown
    start = max(ending + 1, min(seen, _last_deed(events, me)))
    # A move that they make themselves counts as seen.
    for_them = {n for n in range(seen, len(events)) if _is_deed(events[n], me)}
    return [
        line._replace(text=scene.say("**Played for you:** {move}", move=line.text))
        if line.event in for_them
        else line
        for line in recent(presenter, scene, _MOST_LINES + 1, start)
    ]


def has_news(presenter: AnyPresenter, table: Table, person: int) -> bool:
    """True if a round has ended, or a move has been made for the person, since their last look."""
    seat = table.require_seat(person)
    events, seen = table.view(seat).events, table.seats[seat].events_seen or 0
    return max(last_index(events, *presenter.endings) + 1, _last_deed(events, seat)) >= seen


def shortenings(told: Sequence[Line]) -> Iterator[str]:
    """Yield the lines as a quotation, then with ever fewer of the oldest, and at last nothing."""
    texts = [line.text for line in told]
    for count in range(min(len(texts), _MOST_LINES), 0, -1):
        first, *rest = texts[-count:]
        yield _quoted([f"… {first}" if count < len(texts) else first, *rest])
    if texts and "\n" in texts[-1]:
        yield _quoted([texts[-1].partition("\n")[0]])
    yield ""


def headline(presenter: AnyPresenter, scene: Scene[Any], reader: int | None) -> str:
    """Return the end of the round if nobody has moved since, or else the others' latest move."""
    events = scene.view.events
    ending = last_index(events, *presenter.endings)
    if ending >= max(0, last_index(events, Deed)):
        latest = presenter.tell(events[ending], scene.as_at(ending))
    else:
        since = max(ending, _last_deed(events, reader)) + 1
        latest = next((line.text for line in recent(presenter, scene, 1, since)), None)
    return (latest or "").partition("\n")[0]


def _newest_first(scene: Scene[Any], start: int, tell: _Teller) -> Iterator[Line]:
    events, asides = scene.view.events, list[str]()
    for index in range(len(events), start - 1, -1):
        then = scene.as_at(index)
        if index < len(events):
            # A seat's secrets are told as "you", which its earlier holder's were not.
            event = events[index]
            foreign = (
                isinstance(event, Secret) and then.players[event.seat] != scene.players[event.seat]
            )
            text = None if foreign else tell(then, index)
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
