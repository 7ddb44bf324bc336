"""Every event that the reader may know, in pages."""

from typing import Any

from bot.gamekit.presenter import Presenter
from bot.messages.actions import Action, Verb
from bot.messages.blocks import Block, Button, Buttons, Screen, small
from bot.screens import narration
from bot.screens.parts import screen_for
from bot.screens.scenes import scene_at
from bot.tables.table import Table

_PAGE_CHARACTERS = 1200


def log_screen(
    table: Table, presenter: Presenter[Any], seat: int | None, number: int | None
) -> Screen:
    """With no page number, the latest page."""
    scene, pages = scene_at(table, seat), [""]
    for line in narration.latest(presenter, scene, most=len(scene.view.events)):
        if pages[-1] and len(pages[-1]) + len(line) > _PAGE_CHARACTERS:
            pages.append("")
        pages[-1] += f"{line}\n"
    last = len(pages) - 1
    number = last if number is None else min(number, last)
    turning = [
        Button(label, Action(Verb.LOG_PAGE, str(page)), enabled=0 <= page <= last)
        for label, page in (("Earlier", number - 1), ("Later", number + 1))
    ]
    if number > 1:
        turning.insert(0, Button("First", Action(Verb.LOG_PAGE, "0")))
    blocks: list[Block] = [
        f"### {presenter.title} · Log",
        pages[number].strip() or "Nothing has happened yet.",
        small(f"Page {number + 1} of {len(pages)}"),
        Buttons(turning if last else []),
    ]
    return screen_for(table, presenter, blocks)
