"""Which round's end a screen shows, so that nobody misses one."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.blocks import Picture, small
from bot.messages.markup import as_plain_text
from bot.tables.table import Table
from engines.events import Deed, Secret


class Missed(NamedTuple):
    """The ends of rounds that a player has yet to see."""

    shown: int | None = None  # the index of the one that gets a picture
    earlier: str = ""  # those before it, summed up


def endings(presenter: AnyPresenter, scene: Scene[Any]) -> list[int]:
    return [n for n, event in enumerate(scene.view.events) if isinstance(event, presenter.endings)]


def on_the_table(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> int | None:
    """The last round's end stays above the public table until the turn has gone round once."""
    turns = sum(move.ends_turn for move in table.moves[table.round_start :])
    fresh = scene.view.places or turns < len(table.seats)
    return max(endings(presenter, scene), default=None) if fresh else None


def missed(presenter: AnyPresenter, scene: Scene[Any], seen: int | None) -> Missed:
    """Choose the latest ending that the viewer took part in, such as the one that put them out."""
    events, found = scene.view.events, endings(presenter, scene)
    # Their own move may itself be the ending, which they have then made but not yet seen.
    unseen = [index for index in found if seen is not None and index + 1 >= seen]
    if scene.view.places:
        unseen = unseen or found[-1:]
    if not unseen:
        return Missed()
    own = (
        n
        for n, e in enumerate(events)
        if isinstance(e, Deed | Secret) and e.seat == scene.view.seat
    )
    last_part = max(own, default=0)
    their_last = next((index for index in found if index >= last_part), unseen[-1])
    shown = their_last if their_last in unseen or scene.view.places else unseen[-1]
    before = [events[index] for index in unseen if index < shown]
    return Missed(shown, small(presenter.rounds_in_brief(scene, before)) if before else "")


def pictures(presenter: AnyPresenter, scene: Scene[Any], index: int | None) -> list[Picture]:
    """Draw the ending at this index, if there is one."""
    if index is None:
        return []
    then = scene.as_at(index)
    words = presenter.sum_up(then, index) or ""
    return [replace(presenter.moment(then, index).picture(as_plain_text(words)), text=words)]
