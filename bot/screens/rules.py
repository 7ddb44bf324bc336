"""A game's rules, a page at a time."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text_and_number
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, small
from bot.screens import learning, timing
from bot.tables.table import Table

RULES_PAGE = Verb("page", a_text_and_number)

_ON_OPENNESS = "Once a game is over, anyone can see all of its hands, in Replay and in its Record."


def rules_screen(presenter: AnyPresenter, number: int = 0, table: Table | None = None) -> Screen:
    pages, game_id = presenter.rules, presenter.game_id
    tabs = [
        Button(page.title, RULES_PAGE(game_id, n), enabled=n != number)
        for n, page in enumerate(pages)
    ]
    blocks: list[Block] = [
        f"### {presenter.title} · {pages[number].title}",
        learning.figure(presenter, number),
        pages[number].text.strip(),
        _this_table(presenter, table) if table else "",
        small(
            f"{_ON_OPENNESS}\nA game by {presenter.designer}. Kamon is an unofficial fan project."
        ),
        Buttons(tabs),
        Buttons(
            [
                Button(
                    "Learn by playing",
                    learning.learn_action(presenter),
                    Tone.MAIN,
                    address=Address(),
                )
            ]
        ),
    ]
    return Screen(blocks, presenter.accent.rgb, Address(table.id if table else 0))


def _this_table(presenter: AnyPresenter, table: Table) -> str:
    options = [labels[table.option(name)] for name, labels in presenter.option_labels.items()]
    return "\n- ".join(["**At this table**", *options, timing.pace_label(table.pace)])
