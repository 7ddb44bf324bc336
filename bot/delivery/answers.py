"""The answers that are on their way to people who have clicked."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.delivery.latch import Latch


class PendingAnswers:
    """A table's other messages wait for these, since an answer may change what is left to send."""

    def __init__(self) -> None:
        self._pending: dict[int, set[Latch]] = {}

    @contextmanager
    def at(self, table_id: int) -> Iterator[None]:
        answers, sent = self._pending.setdefault(table_id, set()), Latch()
        answers.add(sent)
        try:
            yield
        finally:
            sent.release()
            answers.remove(sent)
            if not answers:
                del self._pending[table_id]

    async def sent(self, table_id: int) -> None:
        """Wait for those that are pending now. Later ones hold nothing up."""
        for answer in list(self._pending.get(table_id, ())):
            await answer.wait()
