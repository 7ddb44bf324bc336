"""A player's private message, which is enough to play from."""

from typing import Any

from bot.tables.table import Table
from bot.ui import narration
from bot.ui.actions import Action, Verb
from bot.ui.presenter import Presenter
from bot.ui.scene import scene_at
from bot.ui.screen import Block, Button, Buttons, Divider, Screen, lines, small
from bot.ui.screens import parts
from bot.ui.screens.table import table_screen
from data.records import Status

_LOG_LINES = 12


def hand_screen(
    table: Table, presenter: Presenter[Any], seat: int, draft: str = "", notice: str = ""
) -> Screen:
    lead = notice and f"⚠️ {notice}"
    if table.status is not Status.PLAYING:
        return parts.screen_for(table, presenter, table_screen(table, presenter).blocks, lead)
    scene = scene_at(table, seat)
    view = scene.view
    heading = lines(
        f"### {'Your turn' if view.my_turn else 'Your hand'} · {presenter.title}",
        small(presenter.stage(view)),
    )
    if draft:
        return parts.screen_for(table, presenter, [heading, *presenter.hand(scene, draft)], lead)
    # The controls come last, under the picture, since a chat shows the end of a message first.
    below: list[Block] = [
        lines(presenter.position(scene), small(parts.seat_list(table, presenter, scene))),
        *presenter.hand(scene, ""),
    ]
    extras = [*parts.as_text_button(presenter, scene), parts.rules_button(presenter)]
    if not view.my_turn:
        below.append(small(f"Waiting for {scene.name(view.to_move)} to {presenter.task(view)}."))
        extras.append(Button("Refresh", Action(Verb.PLAY)))
    below += [Divider(), Buttons(extras)]
    log = narration.since_own_move(presenter, scene, _LOG_LINES)
    story = narration.quoted(log, parts.room_beside(lead, heading, *below))
    return parts.screen_for(table, presenter, [heading, story, *below], lead)
