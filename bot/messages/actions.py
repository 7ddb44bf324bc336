"""What a control does, and how that is written into its `custom_id`.

Posted buttons outlive releases, so this format and the verbs' values may only be added to.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.errors import Refusal

PREFIX = "k1:"

_CUSTOM_ID = re.compile(r"k1:([0-9]{1,18}):([0-9]{1,6}):(.*)", re.DOTALL)
_MOVE_SEPARATOR = ";"


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "add"
    REMOVE_COMPUTER = "drop"
    REMOVE_PERSON = "remove"
    SET_OPTION = "option"
    SET_LEVEL = "level"
    HINT = "hint"
    START = "start"
    CANCEL = "cancel"
    PLAY = "play"
    DRAFT = "draft"
    MOVE = "move"
    PLAN = "plan"
    PLAN_DRAFT = "sketch"
    NEXT = "next"
    TAKE_OVER = "sit"
    CALL_STAND_IN = "hurry"
    BRING_HERE = "bring"
    FORM = "form"
    SUBMIT = "submit"
    ASK_RESIGN = "resign?"
    RESIGN = "resign"
    ASK_END = "end?"
    END = "end"
    DISMISS = "dismiss"
    RULES = "rules"
    RULES_PAGE = "page"
    AS_TEXT = "text"
    LEARN = "learn"
    LOG = "log"
    LOG_PAGE = "log-at"
    REPLAY = "replay"
    REPLAY_AT = "replay-at"
    RECORD = "record"
    REMATCH = "rematch"
    EXPORT = "export"
    ASK_FORGET = "forget?"
    FORGET = "forget"
    OPEN = "open"
    MENU = "menu"  # the chosen option's value is the real action, or a whole custom_id
    NOTHING = "off"  # a disabled button


class UnknownControl(Refusal):
    def __str__(self) -> str:
        return "Kamon does not know that button. Press Play on the table instead."


@dataclass(frozen=True)
class Action:
    verb: Verb
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.verb}:{self.detail}"

    @classmethod
    def parse(cls, text: str) -> Self:
        verb, _, detail = text.partition(":")
        try:
            return cls(Verb(verb), detail)
        except ValueError:
            raise UnknownControl from None

    @property
    def number(self) -> int:
        if not re.fullmatch(r"[0-9]{1,19}", self.detail):
            raise UnknownControl
        return int(self.detail)

    @property
    def notations(self) -> list[str]:
        return self.detail.split(_MOVE_SEPARATOR)


def move(*moves: object) -> Action:
    """Commit these moves, all of one turn."""
    return Action(Verb.MOVE, _MOVE_SEPARATOR.join(map(str, moves)))


def draft(choice: str = "") -> Action:
    """Show the hand again with a half-made choice, which the game's presenter reads."""
    return Action(Verb.DRAFT, choice)


def plan(made: object) -> Action:
    """Save this plan, or cancel the old one if it is empty."""
    return Action(Verb.PLAN, str(made))


def plan_draft(choice: object = "") -> Action:
    """Show a half-made plan, which the game's presenter reads, or go back to the hand."""
    return Action(Verb.PLAN_DRAFT, str(choice))


def form(detail: str = "") -> Action:
    """Open the presenter's form."""
    return Action(Verb.FORM, detail)


@dataclass(frozen=True)
class Address:
    """The table that a screen belongs to (0 for none), and how far its game had got."""

    table_id: int = 0
    moves_seen: int = 0

    def custom_id(self, action: Action) -> str:
        return f"{PREFIX}{self.table_id}:{self.moves_seen}:{action}"


def parse_custom_id(custom_id: str) -> tuple[Address, Action]:
    match = _CUSTOM_ID.fullmatch(custom_id)
    if match is None:
        raise UnknownControl
    return Address(int(match[1]), int(match[2])), Action.parse(match[3])
