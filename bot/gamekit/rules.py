"""A game's rules, from the `rules.md` of its package."""

from importlib.resources import files
from typing import NamedTuple

from engines.phrases import Phrase


class RulesPage(NamedTuple):
    title: Phrase
    paragraphs: tuple[Phrase, ...]


def read_rules(package: str) -> list[RulesPage]:
    return read_pages((files(package) / "rules.md").read_text("utf-8"))


def read_pages(markdown: str) -> list[RulesPage]:
    """Split the markdown into pages, one for each second-level heading."""
    sections = (section.strip().split("\n\n") for section in f"\n{markdown}".split("\n## ")[1:])
    return [
        RulesPage(Phrase(title, context="page of the rules"), tuple(map(Phrase, paragraphs)))
        for title, *paragraphs in sections
    ]
