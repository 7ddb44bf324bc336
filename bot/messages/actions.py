"""What a control does, and how that is written into its `custom_id`.

Posted buttons outlive releases, so this format is for good, and a verb's word is never reused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Self, TypeVarTuple

from bot.errors import Refusal
from engines.phrases import Phrase

Payload = TypeVarTuple("Payload")

PREFIX = "k1:"
LONGEST_ID = 100

_CUSTOM_ID = re.compile(r"k1:([0-9]{1,18}):([0-9]{1,6}):(.*)", re.DOTALL)


_UNKNOWN = Phrase("Kamon does not know that button. Press Play on the table instead.")


class UnknownControl(Refusal):
    def __init__(self, reason: Phrase = _UNKNOWN) -> None:
        super().__init__(reason)


@dataclass(frozen=True)
class Action:
    """A verb's word, and its payload as text."""

    word: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.word}:{self.detail}"

    @classmethod
    def parse(cls, text: str) -> Self:
        word, _, detail = text.partition(":")
        return cls(word, detail)


@dataclass(frozen=True)
class Verb(Generic[*Payload]):
    """A kind of control. Calling it with a payload gives an action, whose handler gets that back.

    `read` raises UnknownControl for a detail that no action of this verb has.
    """

    word: str
    read: Callable[[str], tuple[*Payload]]
    separator: str = " "

    def __call__(self, *payload: *Payload) -> Action:
        return Action(self.word, self.separator.join(map(str, payload)))

    def payload_of(self, action: Action) -> tuple[*Payload] | None:
        """Return an action's payload, or None if the action is another verb's."""
        return self.read(action.detail) if action.word == self.word else None


def no_payload(detail: str) -> tuple[()]:
    return ()


def a_text(detail: str) -> tuple[str]:
    return (detail,)


def a_number(detail: str) -> tuple[int]:
    if not re.fullmatch(r"[0-9]{1,19}", detail) or int(detail) >= 2**63:
        raise UnknownControl
    return (int(detail),)


def two_numbers(detail: str) -> tuple[int, int]:
    first, _, second = detail.partition(" ")
    return *a_number(first), *a_number(second)


def a_text_and_number(detail: str) -> tuple[str, int]:
    text, _, number = detail.partition(" ")
    return text, *a_number(number)


MENU = Verb("menu", a_number)  # the chosen option's value is the real action, or a whole custom_id
DISABLED = Verb("off", a_number)


@dataclass(frozen=True)
class Address:
    """The table that a screen belongs to (0 for none), and how far its game had got."""

    table_id: int = 0
    moves_seen: int = 0

    def custom_id(self, action: Action) -> str:
        custom_id = f"{PREFIX}{self.table_id}:{self.moves_seen}:{action}"
        if len(custom_id) > LONGEST_ID:
            raise ValueError(f"Discord takes {LONGEST_ID} characters, too few for {custom_id!r}")
        return custom_id


def parse_custom_id(custom_id: str) -> tuple[Address, Action]:
    match = _CUSTOM_ID.fullmatch(custom_id)
    if match is None:
        raise UnknownControl
    return Address(int(match[1]), int(match[2])), Action.parse(match[3])
