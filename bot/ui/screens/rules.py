"""A game's rules, a page at a time."""

from importlib.resources import files
from typing import Any

from bot.ui.actions import Action, Verb
from bot.ui.presenter import Presenter, RulesPage
from bot.ui.screen import Block, Button, Buttons, Screen, small


def read_rules(package: str) -> list[RulesPage]:
    """The package's `rules.md`, with a page for each second-level heading."""
    sections = ("\n" + (files(package) / "rules.md").read_text("utf-8")).split("\n## ")[1:]
    return [RulesPage(*section.strip().split("\n", 1)) for section in sections]


def rules_screen(presenter: Presenter[Any], number: int = 0) -> Screen:
    pages = presenter.rules
    page = pages[number]
    tabs = [
        Button(
            other.title, Action(Verb.RULES_PAGE, f"{presenter.game.id} {n}"), enabled=n != number
        )
        for n, other in enumerate(pages)
    ]
    blocks: list[Block] = [
        f"### {presenter.title} · {page.title}\n{page.text.strip()}",
        small(f"A game by {presenter.designer}. Kamon is an unofficial fan project."),
        Buttons(tabs),
    ]
    return Screen(blocks, presenter.accent.rgb)
