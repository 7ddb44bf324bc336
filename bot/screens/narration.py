"""What has happened: every move in words, and the end of a round as a picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.gamekit.presenter import AnyPresenter, Aside, Sequel
from bot.gamekit.scene import Scene
from bot.messages.blocks import Block, Picture, length, lines, sentences, small
from bot.messages.markup import as_plain_text
from bot.tables.table import Table
from engines.events import Deed, Event, Secret, last_index

_ROOM = 1400  # characters on each side of a moment, of the 4,000 that Discord allows a screen


def log(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    events = scene.view.events
    return _lines(
        _told(scene, range(len(events) + 1), lambda then, n: presenter.tell(events[n], then))
    )


def missed(presenter: AnyPresenter, scene: Scene[Any], seen: int | None) -> list[Block]:
    """Tell all that is new to the viewer, and within a round all from their last move on."""
    events = scene.view.events
    seen = len(events) + 1 if seen is None else seen
    shown = _ending_to_show(presenter, scene, seen)
    start = _since_move_of(presenter, scene, scene.view.seat) if shown is None else shown
    return story(presenter, scene, min(seen, start), shown, seen)


def story(
    presenter: AnyPresenter,
    scene: Scene[Any],
    start: int,
    shown: int | None,
    seen: int = 0,
    room: int = _ROOM,
) -> list[Block]:
    """Tell the events from `start` on, with a picture of the ending that is `shown`.

    Other rounds that have ended are summed up. The viewer's moves since `seen` were made for them.
    """
    events, ends = scene.view.events, endings(presenter, scene)
    # Whoever has slept through a whole round gets only its picture.
    in_full = None if shown and any(start <= end < shown for end in ends) else shown

    def tell(then: Scene[Any], index: int) -> str | None:
        end = next((end for end in ends if end >= index), None)
        if isinstance(events[index], presenter.log_only) or end not in (None, in_full, index):
            return None
        text = presenter.sum_up(then, index)
        if text and index >= seen and _is_deed(events[index], scene.view.seat):
            text = type(text)(scene.say("{move} *Played for you.*", move=text))
        return text.partition("\n")[0] if text and index == end else text

    while 0 < start < len(events) and isinstance(tell(scene, start), Sequel):
        start -= 1
    later = (h for h in scene.handovers if h.events_before > start or not start)
    scene = replace(scene, handovers=tuple(later))
    split = len(events) + 1 if shown is None else shown
    before, after = range(start, split), range(split + 1, len(events) + 1)
    return [
        _quoted(presenter, scene, _told(scene, before, tell), room),
        *moment(presenter, scene, shown),
        _quoted(presenter, scene, _told(scene, after, tell), room),
    ]


def for_the_table(presenter: AnyPresenter, scene: Scene[Any], room: int) -> str:
    """Tell this round's moves from the last one of the player to move on."""
    start = _since_move_of(presenter, scene, scene.view.to_move)
    return str(story(presenter, scene, start, None, room=room)[0])


def endings(presenter: AnyPresenter, scene: Scene[Any]) -> list[int]:
    return [n for n, event in enumerate(scene.view.events) if isinstance(event, presenter.endings)]


def on_the_table(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> int | None:
    """The last round's end stays above the public table until the turn has gone round once."""
    turns = sum(move.ends_turn for move in table.moves[table.round_start :])
    fresh = scene.view.places or turns < len(table.seats)
    return max(endings(presenter, scene), default=None) if fresh else None


def moment(presenter: AnyPresenter, scene: Scene[Any], index: int | None) -> list[Picture]:
    """Draw the ending at this index, if there is one."""
    if index is None:
        return []
    then = scene.as_at(index)
    words = presenter.sum_up(then, index) or ""
    canvas = presenter.moment(then, scene.view.events[index])
    return [replace(canvas.picture(as_plain_text(words)), text=words)]


def has_news(presenter: AnyPresenter, table: Table, person: int) -> bool:
    """True if a round has ended, or a move has been made for the person, since their last look."""
    seat = table.require_seat(person)
    events, seen = table.view(seat).events, table.seats[seat].events_seen or 0
    return max(last_index(events, *presenter.endings) + 1, _last_deed(events, seat)) >= seen


def headline(presenter: AnyPresenter, scene: Scene[Any], reader: int | None) -> str:
    """Return the end of the round if nobody has moved since, or else the others' latest move."""
    events = scene.view.events
    ending = last_index(events, *presenter.endings)
    ended = ending >= max(0, last_index(events, Deed))
    since = range(max(ending, _last_deed(events, reader)) + 1, len(events))
    indices = (n for n in reversed(since) if not isinstance(events[n], presenter.log_only))
    told = (presenter.sum_up(scene.as_at(n), n) for n in ([ending] if ended else indices))
    return next(filter(None, told), "").partition("\n")[0]


def _ending_to_show(presenter: AnyPresenter, scene: Scene[Any], seen: int) -> int | None:
    """Choose the latest ending that the viewer took part in, such as the one that put them out."""
    view, found = scene.view, endings(presenter, scene)
    own = (
        n for n, e in enumerate(view.events) if isinstance(e, Deed | Secret) and e.seat == view.seat
    )
    last_part = max(own, default=0)
    # Their own move may itself be the ending, which they have then made but not yet seen.
    unseen = [index for index in found if view.places or index + 1 >= seen]
    their_last = next((index for index in found if index >= last_part), None)
    return their_last if their_last in unseen else max(unseen, default=None)


def _since_move_of(presenter: AnyPresenter, scene: Scene[Any], seat: int | None) -> int:
    events = scene.view.events
    return max(_last_deed(events, seat), last_index(events, *presenter.endings) + 1)


def _told(
    scene: Scene[Any], indices: range, tell: Callable[[Scene[Any], int], str | None]
) -> Iterator[str]:
    """Yield the words for these events, each after the news of any seat taken over before it."""
    events = scene.view.events
    for index in indices:
        then = scene.as_at(index)
        for events_before, leaver in scene.handovers:
            if events_before == index:
                yield then.about(
                    leaver.seat,
                    "**{name} took over {leaver}'s seat.**",
                    "**You took over {leaver}'s seat.**",
                    leaver=leaver.text,
                )
        for event in events[index : index + 1]:
            # A seat's secrets are told as "you", which its earlier holder's were not.
            foreign = isinstance(event, Secret) and not then.players[event.seat].you
            if text := None if foreign else tell(then, index):
                yield text


def _lines(told: Iterable[str]) -> list[str]:
    found, aside = list[str](), False
    for text in told:
        if found and isinstance(text, Aside):
            found[-1] += f" · {text}" if aside else f"\n{small(text)}"
        elif found and isinstance(text, Sequel):
            found[-1] = sentences(found[-1], text)
        else:
            found.append(text)
        aside = isinstance(text, Aside)
    return found


def _quoted(presenter: AnyPresenter, scene: Scene[Any], told: Iterable[str], room: int) -> str:
    """Quote a story. Only one that is too long for Discord loses its beginning."""
    mark = "> -# " if presenter.long_story else "> "
    rows, note = [mark + row for text in _lines(told) for row in text.splitlines()], ""
    while rows and length(lines(note, *rows)) > room:
        rows, note = rows[1:], small(scene.say("The Log, under More, has the moves before these."))
    return lines(note, *rows)


def _last_deed(events: Sequence[Event], seat: int | None) -> int:
    """Return the index of that seat's latest move among the events, or -1."""
    return next((n for n in reversed(range(len(events))) if _is_deed(events[n], seat)), -1)


def _is_deed(event: Event, seat: int | None) -> bool:
    return isinstance(event, Deed) and event.seat == seat
