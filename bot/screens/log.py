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
    """Show a page of the log, or the latest page if no number is given."""
    say = presenter.say
    scene, pages = scene_at(table, seat, say), [""]
    for line in narration.log(presenter, scene):
        if pages[-1] and len(pages[-1]) + len(line) > _PAGE_CHARACTERS:
            pages.append("")
        pages[-1] += f"{line}\n"
    last = len(pages) - 1
    number = last if number is None else min(number, last)
    turning = [
        Button(label, LOG_PAGE(page), enabled=0 <= page <= last)
        for label, page in ((say("Earlier"), number - 1), (say("Later"), number + 1))
    ]
    if number > 1:
        turning.insert(0, Button(say("First", context="page"), LOG_PAGE(0)))
    blocks: list[Block] = [
        f"### {presenter.title} · {say('Log')}",
        pages[number].strip() or say("Nothing has happened yet."),
        small(say("Page {page} of {pages}", page=number + 1, pages=len(pages))),
        Buttons(turning if last else []),
    ]
    return screen_for(table, blocks)
