"""The two errors whose messages are meant for people."""

from typing import Any

from engines.phrases import Phrase


class Refusal(Exception):
    """A request that changes nothing. Its reason, given as to `Phrase`, tells the person why."""

    def __init__(self, reason: str | Phrase, plural: str = "", /, **fields: Any) -> None:
        self.reason = reason if isinstance(reason, Phrase) else Phrase(reason, plural, **fields)
        super().__init__(self.reason)


class CannotRun(Exception):
    """Something the operator must mend. The message names the cause and the cure."""
