"""A long list, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.messages.actions import Action
from bot.messages.blocks import Button, Buttons, small
from bot.messages.language import Language

T = TypeVar("T")


class Pages:
    def __init__(self, items: int, per_page: int, wanted: int) -> None:
        """Turn to the wanted page, or to the last if the list has shrunk."""
        self._last = max(0, items - 1) // per_page
        self._per_page = per_page
        self._page = min(wanted, self._last)

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self._page * self._per_page :][: self._per_page]

    def heading(self, title: str, say: Language) -> str:
        place = say("{page} of {pages}", page=self._page + 1, pages=self._last + 1)
        return f"### {title} · {place}" if self._last else f"### {title}"

    def buttons(self, turn_to: Callable[[int], Action], say: Language) -> Buttons:
        if not self._last:
            return Buttons([])
        steps = (say("Previous"), self._page - 1), (say("Next"), self._page + 1)
        return Buttons(
            [Button(label, turn_to(to), enabled=0 <= to <= self._last) for label, to in steps]
        )


def also_placed(rank: int, unseen: int, say: Language) -> str:
    """Tell of those who share the last place of a list that has been cut short, if any do."""
    text = say("{n} more shares place {rank}.", "{n} more share place {rank}.", n=unseen, rank=rank)
    return small(text) if unseen else ""
