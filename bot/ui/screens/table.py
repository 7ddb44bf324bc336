"""The one public message of a table."""

from collections.abc import Sequence
from typing import Any

from bot.tables.table import Table
from bot.ui import narration
from bot.ui.actions import Action, Verb
from bot.ui.presenter import Presenter
from bot.ui.scene import scene_at
from bot.ui.screen import Block, Button, Buttons, Screen, Tone, lines, small
from bot.ui.screens import parts
from bot.ui.screens.lobby import lobby_screen
from data.records import Ending, Status

_ENDINGS = {
    Ending.CANCELLED: "The host cancelled this table.",
    Ending.DESERTED: "Everyone has left this table.",
    Ending.MODERATED: "A moderator ended this table.",
}


def table_screen(table: Table, presenter: Presenter[Any], called: Sequence[int] = ()) -> Screen:
    mentions = " ".join(f"<@{person}>" for person in called)
    match table.status:
        case Status.LOBBY:
            return lobby_screen(table, presenter)
        case Status.PLAYING:
            return _running(table, presenter, mentions)
        case Status.FINISHED:
            return _finished(table, presenter, mentions)
        case Status.CLOSED:
            return _closed(table, presenter)


def _running(table: Table, presenter: Presenter[Any], mentions: str) -> Screen:
    scene = scene_at(table, None)
    view = scene.view
    lead = mentions and f"{mentions}, your turn in {presenter.title}."
    above: list[Block] = [
        f"### {presenter.title} · {presenter.stage(view)}",
        *presenter.pictures(scene),
        lines(presenter.position(scene), small(parts.seat_list(table, presenter, scene))),
    ]
    moves = presenter.table_buttons(view) if table.awaited else ()
    below: list[Block] = [
        f"**{scene.name(view.to_move)}** to {presenter.task(view)}",
        Buttons(
            [
                Button("Play", Action(Verb.PLAY), Tone.MAIN),
                *moves,
                *parts.as_text_button(presenter, scene),
            ]
        ),
        Buttons(
            [
                parts.rules_button(presenter),
                Button("Resign", Action(Verb.ASK_RESIGN)),
                Button("End table", Action(Verb.ASK_END)),
            ]
        ),
    ]
    log = narration.latest(presenter, scene, presenter.log_lines)
    story = narration.quoted(log, parts.room_beside(lead, *above, *below))
    return parts.screen_for(table, presenter, [*above, story, *below], lead)


def _finished(table: Table, presenter: Presenter[Any], mentions: str) -> Screen:
    scene = scene_at(table, None)
    lead = mentions and f"{mentions}, your game of {presenter.title} has finished."
    above: list[Block] = [
        f"### {presenter.title} · Game over\n**{parts.verdict(scene)}!**",
        *presenter.pictures(scene),
        parts.standings(table, presenter, scene),
    ]
    story = narration.quoted(narration.latest(presenter, scene, 2), parts.room_beside(lead, *above))
    buttons = Buttons([parts.rules_button(presenter)])
    return parts.screen_for(table, presenter, [*above, story, buttons], lead)


def _closed(table: Table, presenter: Presenter[Any]) -> Screen:
    assert table.ending is not None
    text = lines(
        f"### {presenter.title} · {'Game over' if table.moves else 'Table closed'}",
        _ENDINGS[table.ending],
        small(f"`/{table.game_id} start` opens a new one."),
    )
    return parts.screen_for(table, presenter, [text])
