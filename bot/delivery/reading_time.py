"""Refusing a tap that comes before anyone could have read the buttons that it lands on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.errors import Refusal
from bot.gamekit.controls import MOVE
from bot.messages.blocks import Buttons, Screen
from engines.phrases import Phrase

SECONDS = 0.5

_MOST_SCREENS = 5000
_TOO_SOON = Phrase("The buttons had only just changed, so that tap did nothing.")


class TooSoon(Refusal):
    pass


class ReadingTime:
    """Remembers when each private message's buttons last changed."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._changes = LRUCache[int, tuple[int, float]](_MOST_SCREENS)

    def shown(self, message_id: int, screen: Screen) -> None:
        """Note what a message now shows. The same move in a new position counts as a change."""
        rows = (block for block in screen.blocks if isinstance(block, Buttons))
        buttons = hash(
            tuple(
                (b.label, b.action, screen.address if b.action.word == MOVE.word else None)
                for row in rows
                for b in row.buttons
            )
        )
        if self._changes.get(message_id, (None,))[0] != buttons:
            self._changes[message_id] = buttons, self._now()

    @contextmanager
    def editing(self, message_id: int, screen: Screen) -> Iterator[None]:
        """Note a change at both ends of an edit, as it may be on view before Discord answers."""
        before = self._changes.get(message_id)
        self.shown(message_id, screen)
        noted = self._changes[message_id]
        yield
        if noted != before:
            self._changes[message_id] = noted[0], self._now()

    def require_passed(self, message_id: int) -> None:
        """Raise TooSoon if the buttons have only just changed. An unknown message passes."""
        change = self._changes.get(message_id)
        if change and 0 <= self._now() - change[1] < SECONDS:
            raise TooSoon(_TOO_SOON)
