"""A message or a form as plain data, so that it can be made off the event loop."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.messages.actions import Action, Address
from bot.messages.words import clipped, literal

MENU_LIMIT = 25
TEXT_LIMIT = 4000
POST_LIMIT = 2000


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    GRAVE = auto()


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    alt: str
    aspect: float  # its height over its width
    text: str = ""  # all that it shows, in markdown, where that is more than the alt text says


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Button:
    label: str
    action: Action
    tone: Tone = Tone.PLAIN
    enabled: bool = True
    address: Address | None = None  # if not the screen's own


@dataclass(frozen=True)
class Buttons:
    """Buttons that take as many rows as they need. A phone wraps a row that is too wide."""

    buttons: Sequence[Button]
    per_row: int = 5


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action
    description: str = ""
    chosen: bool = False
    address: Address | None = None  # if not the screen's own


@dataclass(frozen=True)
class Menu:
    """A list of choices, which is split over several menus if it is long."""

    placeholder: str
    choices: Sequence[Choice]


class Picked(Enum):
    CHANNEL = auto()
    CHANNELS = auto()
    ROLE = auto()
    PERSON = auto()
    PEOPLE = auto()


@dataclass(frozen=True)
class Picker:
    """A menu that Discord fills. Its handler finds what was picked in `Click.picked`."""

    kind: Picked
    placeholder: str
    action: Action
    chosen: Sequence[int] = ()


Block = str | Picture | Download | Buttons | Menu | Picker


@dataclass(frozen=True)
class Screen:
    """A private message, in Components V2."""

    blocks: Sequence[Block]  # empty ones are left out
    address: Address = field(default_factory=Address)


@dataclass(frozen=True)
class Post:
    """A classic message, the only kind whose notification has words: those of its first line."""

    text: str
    picture: Picture | None = None
    controls: Sequence[Buttons | Menu | Picker] = ()  # five rows at most
    address: Address = field(default_factory=Address)
    mentions: Sequence[int] = ()
    role: int | None = None  # that it mentions
    silent: bool = False
    version: int = 0  # tells its menus from earlier ones that looked the same


def in_words(screen: Screen) -> Screen:
    """Replace a screen's pictures with their words, for the text display."""
    blocks = [b.text or literal(b.alt) if isinstance(b, Picture) else b for b in screen.blocks]
    texts = [block for block in blocks if isinstance(block, str)]
    excess, longest = sum(map(length, texts)) - TEXT_LIMIT, max(texts, key=len, default="")
    if excess > 0:  # with the longest names
        blocks[blocks.index(longest)] = clipped(longest, len(longest) - excess - 1)
    return replace(screen, blocks=blocks)


def length(text: str) -> int:
    """Count a text's length in UTF-16 units, the strictest way in which Discord does."""
    return len(text.encode("utf-16-le")) // 2


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    """Join sentences with spaces, except after full-width punctuation, which has its own."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, parts)))


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.splitlines())


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    example: str
    prefilled: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[TextField]
