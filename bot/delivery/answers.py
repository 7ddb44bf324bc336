"""The answers that are on their way to people who have clicked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.delivery.latch import Latch


@dataclass(eq=False)
class _Answer:
    person: int | None
    decided: Latch = field(default_factory=Latch)
    sent: Latch = field(default_factory=Latch)


class PendingAnswers:
    """Holds a table's other messages back until a click is answered, which may save a ping.

    They wait for those that are pending when they ask. Later ones hold nothing up.
    """

    def __init__(self) -> None:
        self._pending: dict[int, set[_Answer]] = {}

    @contextmanager
    def at(self, table_id: int, person: int | None = None) -> Iterator[None]:
        answers, answer = self._pending.setdefault(table_id, set()), _Answer(person)
        answers.add(answer)
        try:
            yield
        finally:
            answer.decided.release()
            answer.sent.release()
            answers.remove(answer)
            if not answers:
                del self._pending[table_id]

    def decide(self, table_id: int, person: int) -> None:
        """Let the public message go ahead, as this person's answer will change nothing public."""
        for answer in self._pending.get(table_id, ()):
            if answer.person == person:
                answer.decided.release()

    async def decided(self, table_id: int) -> None:
        for answer in list(self._pending.get(table_id, ())):
            await answer.decided.wait()

    async def sent(self, table_id: int) -> None:
        for answer in list(self._pending.get(table_id, ())):
            await answer.sent.wait()
