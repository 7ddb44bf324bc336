"""The games, and how to play them here."""

from collections.abc import Iterable

from bot.drawing.palette import Ink
from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.words import span
from bot.screens.learning import OPEN_TABLE, learn_action
from bot.screens.parts import rules_button

_INTRODUCTION = """\
## Kamon
Tabletop games, at your own pace. Open a table, let friends join or add computers, and press \
**Start**. You are pinged when you have something to decide, and **Play** \
shows your hand to you alone.
-# `/tables` has open seats, and `/games` your own tables.
-# `/settings` has quiet hours, pings and a text display.
-# There are also `/history`, `/stats`, `/leaderboard`, `/tournament`, `/away`, `/privacy` and, \
for the server's managers, `/setup`."""


def help_screen(presenters: Iterable[AnyPresenter]) -> Screen:
    blocks: list[Block] = [_INTRODUCTION]
    for presenter in presenters:
        players, command = span(presenter.player_counts), f"/{presenter.game_id} start"
        facts = f"{players} players · about {presenter.length} live · `{command}`"
        start = Button(f"Start {presenter.title}", OPEN_TABLE(presenter.game_id), Tone.MAIN)
        blocks += [
            presenter.cover(),
            lines(presenter.pitch, small(facts)),
            Buttons([start, Button("Learn", learn_action(presenter)), rules_button(presenter)]),
        ]
    return Screen(blocks, Ink.GOLD.rgb)
