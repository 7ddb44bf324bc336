"""A game's rules, a page at a time."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text_and_number
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.screens import learning, timing
from bot.tables.table import Table
from engines.phrases import Phrase

RULES_PAGE = Verb("page", a_text_and_number)

_ON_OPENNESS = Phrase(
    "Once a game is over, anyone can see all of its hands, in Replay and in its Record."
)


def rules_screen(presenter: AnyPresenter, number: int = 0, table: Table | None = None) -> Screen:
    pages, game_id, say = presenter.rules, presenter.game_id, presenter.say
    tabs = [
        Button(say(page.title), RULES_PAGE(game_id, n), enabled=n != number)
        for n, page in enumerate(pages)
    ]
    credit = say(
        "A game by {designer}. Kamon is an unofficial fan project.", designer=presenter.designer
    )
    learn = learning.learn_action(presenter)
    blocks: list[Block] = [
        f"### {presenter.title} · {say(pages[number].title)}",
        learning.figure(presenter, number),
        "\n\n".join(map(say, pages[number].paragraphs)),
        _this_table(presenter, table) if table else "",
        small(lines(say(_ON_OPENNESS), credit)),
        Buttons(tabs),
        Buttons([Button(say("Learn by playing"), learn, Tone.MAIN, address=Address())]),
    ]
    return Screen(blocks, Address(table.id if table else 0))


def _this_table(presenter: AnyPresenter, table: Table) -> str:
    say = presenter.say
    options = [say(labels[table.option(name)]) for name, labels in presenter.option_labels.items()]
    return "\n- ".join([say("**At this table**"), *options, timing.pace_label(table.pace, say)])
