"""Every event that the reader may know, in pages."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_number
from bot.messages.blocks import Block, Button, Buttons, Screen, small
from bot.screens import narration
from bot.screens.parts import screen_for
from bot.screens.scenes import scene_at
from bot.tables.table import Table

LOG_PAGE = Verb("log-at", a_number)

_PAGE_CHARACTERS = 500


def log_screen(
    table: Table, presenter: AnyPresenter, seat: int | None, number: int | None
) -> Screen:
    """With no page number, the latest page."""
    scene, pages = scene_at(table, seat), [""]
    for line in narration.log(presenter, scene):
        if pages[-1] and len(pages[-1]) + len(line) > _PAGE_CHARACTERS:
            pages.append("")
        pages[-1] += f"{line}\n"
    last = len(pages) - 1
    number = last if number is None else min(number, last)
    turning = [
        Button(label, LOG_PAGE(page), enabled=0 <= page <= last)
        for label, page in (("Earlier", number - 1), ("Later", number + 1))
    ]
    if number > 1:
        turning.insert(0, Button("First", LOG_PAGE(0)))
    blocks: list[Block] = [
        f"### {presenter.title} · Log",
        pages[number].strip() or "Nothing has happened yet.",
        small(f"Page {number + 1} of {len(pages)}"),
        Buttons(turning if last else []),
    ]
    return screen_for(table, presenter, blocks)
