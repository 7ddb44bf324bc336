"""A player's private message, which is enough to play from."""

from dataclasses import dataclass
from typing import Any

from bot.gamekit.controls import plan
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, no_payload
from bot.messages.blocks import Block, Button, Buttons, Divider, Menu, Screen, Tone, lines, small
from bot.screens import narration, parts, timing
from bot.screens.scenes import scene_at
from bot.screens.table import table_post
from bot.tables.table import Table
from data.records import Status

HINT = Verb("hint", no_payload)
OPEN_HAND = Verb("next", no_payload)  # from a message that is not this table's, and stays

OVERTAKEN = "The game has moved on, and what you were choosing is no longer possible."

_LOG_LINES = 30
_AHEAD = "⏳ What you choose now is played when your turn comes. You can change it until then."


@dataclass(frozen=True)
class Showing:
    """What a hand shows beyond the position."""

    draft: str = ""  # a half-made turn
    notice: str = ""
    hint: str = ""
    next_table: tuple[int, str] | None = None  # the id and title of one that waits for the player
    events_seen: int | None = None  # at their last look


def hand_screen(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Screen:
    lead = showing.notice and f"⚠️ {showing.notice}"
    if table.status is not Status.PLAYING:
        post = table_post(table, presenter)
        blocks: list[Block] = [post.text, post.picture or "", *post.controls, _next_table(showing)]
        return parts.screen_for(table, presenter, blocks, lead)
    scene = scene_at(table, seat)
    view = scene.view
    heading = lines(
        f"### {'Your turn' if view.my_turn else 'Your hand'} · {presenter.title}",
        small(presenter.stage(view)),
    )
    if showing.draft:
        blocks = [heading, *choosing(table, presenter, scene, showing.draft)]
        return parts.screen_for(table, presenter, blocks, lead)
    # The controls come last, under the picture, since a chat shows the end of a message first.
    below: list[Block] = [
        lines(presenter.position(scene), small(parts.seat_list(table, presenter, scene))),
        *choosing(table, presenter, scene, ""),
        Divider(),
        *_footer(table, presenter, scene, showing),
        _next_table(showing),
    ]
    log = narration.since_last_look(presenter, scene, showing.events_seen, _LOG_LINES)
    story = narration.quoted(log, parts.room_beside(lead, heading, *below))
    return parts.screen_for(table, presenter, [heading, story, *below], lead)


def choosing(table: Table, presenter: AnyPresenter, scene: Scene[Any], draft: str) -> list[Block]:
    """The game's own part of the hand, with what has been decided ahead above its controls."""
    view, made = scene.view, table.plan_of(scene.view.me)
    blocks = list(presenter.hand(scene, presenter.read_draft(view, draft) if draft else None, made))
    controls = (n for n, block in enumerate(blocks) if isinstance(block, Buttons | Menu))
    first = next(controls, len(blocks))
    dropped = table.seats[view.me].dropped
    waiting = not view.my_turn and (made or first < len(blocks))
    note = lines(
        f"📝 **Your plan was dropped.** {dropped}" if dropped and not draft else None,
        f"📝 **Your plan:** {presenter.describe_plan(scene, made)}" if made and not draft else None,
        _AHEAD if waiting else None,
    )
    return [*blocks[:first], note, *blocks[first:]]


def _footer(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], showing: Showing
) -> list[Block]:
    view = scene.view
    buttons = [*parts.as_text_button(presenter, scene), parts.rules_button(presenter)]
    if table.seats[view.me].plan:
        buttons.insert(0, Button("Cancel plan", plan("")))
    if not view.my_turn or table.paused:
        refresh = Button("Refresh", parts.PLAY())
        waiting = lines(
            timing.absences(table, scene), timing.turn_line(table, scene, presenter.task(view))
        )
        return [waiting, Buttons([*buttons, refresh])]
    if table.solitary:
        buttons.insert(0, Button("Hint", HINT()))
    return [lines(showing.hint and f"💡 {showing.hint}", timing.time_left(table)), Buttons(buttons)]


def _next_table(showing: Showing) -> Buttons:
    if showing.next_table is None:
        return Buttons([])
    table_id, title = showing.next_table
    return Buttons(
        [Button(f"Next table: {title}", OPEN_HAND(), Tone.GOOD, address=Address(table_id))]
    )
