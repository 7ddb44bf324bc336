"""People's names made safe to show, and other small changes to text."""

import re
import unicodedata
from itertools import groupby, islice

_MARKUP = re.compile(r"[\\*_~`|<>#\-\[\]():@.]")
# Line breaks, and the controls that would turn the rest of a line right to left.
_LAYOUT_CONTROLS = {"B", "S", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def one_line(name: str) -> str:
    kept = (
        " " if unicodedata.bidirectional(character) in _LAYOUT_CONTROLS else character
        for character in name
    )
    return " ".join(_without_stacked_marks("".join(kept)).split())


def _without_stacked_marks(text: str) -> str:
    """Keep at most three marks on a letter. More are drawn over the lines nearby."""
    runs = groupby(text, lambda character: unicodedata.category(character) in ("Mn", "Me"))
    return "".join("".join(islice(run, 3 if marks else None)) for marks, run in runs)


def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the figures and names near it."""
    leftward = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name)
    return f"\u2068{name}\u2069" if leftward else name


def literal(text: str) -> str:
    """Escape a text so that Discord shows no markdown, link, emoji code or mention in it."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")


def shown_name(name: str, longest: int = 100) -> str:
    return isolated(literal(clipped(one_line(name), longest)))


def span(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}–{numbers[-1]}"


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
