"""A player's private message, which is enough to play from."""

from dataclasses import dataclass
from typing import Any

from bot.gamekit.controls import plan
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, no_payload
from bot.messages.blocks import Block, Button, Buttons, Divider, Screen, Tone, lines, small
from bot.screens import narration, parts, timing
from bot.screens.scenes import scene_at
from bot.screens.table import table_post
from bot.tables.table import Table
from data.records import Status

HINT = Verb("hint", no_payload)
OPEN_HAND = Verb("next", no_payload)  # from a message that is not this table's, and stays

_LOG_LINES = 12


@dataclass(frozen=True)
class Showing:
    """What a hand shows beyond the position."""

    draft: str = ""  # a half-made turn
    plan_draft: str = ""  # a half-made plan
    notice: str = ""
    hint: str = ""
    next_table: tuple[int, str] | None = None  # the id and title of one that waits for the player


def hand_screen(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Screen:
    lead = showing.notice and f"⚠️ {showing.notice}"
    if table.status is not Status.PLAYING:
        post = table_post(table, presenter)
        blocks: list[Block] = [post.text, post.picture or "", *post.controls, _next_table(showing)]
        return parts.screen_for(table, presenter, blocks, lead)
    scene = scene_at(table, seat)
    if showing.plan_draft:
        half_made = presenter.read_plan_draft(scene.view, showing.plan_draft)
        step = presenter.plan_step(scene, table.plan_of(seat), half_made)
        return parts.screen_for(
            table, presenter, [f"### Planning · {presenter.title}", *step], lead
        )
    view = scene.view
    heading = lines(
        f"### {'Your turn' if view.my_turn else 'Your hand'} · {presenter.title}",
        small(presenter.stage(view)),
    )
    if showing.draft:
        blocks = [heading, *presenter.hand(scene, presenter.read_draft(view, showing.draft))]
        return parts.screen_for(table, presenter, blocks, lead)
    # The controls come last, under the picture, since a chat shows the end of a message first.
    below: list[Block] = [
        lines(presenter.position(scene), small(parts.seat_list(table, presenter, scene))),
        *presenter.hand(scene, None),
        *_plan(table, presenter, scene),
        Divider(),
        *_footer(table, presenter, scene, showing),
        _next_table(showing),
    ]
    log = narration.since_own_move(presenter, scene, _LOG_LINES)
    story = narration.quoted(log, parts.room_beside(lead, heading, *below))
    return parts.screen_for(table, presenter, [heading, story, *below], lead)


def _footer(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], showing: Showing
) -> list[Block]:
    view = scene.view
    buttons = [*parts.as_text_button(presenter, scene), parts.rules_button(presenter)]
    if not view.my_turn or table.paused:
        refresh = Button("Refresh", parts.PLAY())
        waiting = lines(
            timing.absences(table, scene), timing.turn_line(table, scene, presenter.task(view))
        )
        return [waiting, Buttons([*buttons, refresh])]
    if table.solitary:
        buttons.insert(0, Button("Hint", HINT()))
    return [lines(showing.hint and f"💡 {showing.hint}", timing.time_left(table)), Buttons(buttons)]


def _plan(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> list[Block]:
    seat, made = table.seats[scene.view.me], table.plan_of(scene.view.me)
    blocks: list[Block] = [seat.dropped and f"📝 **Your plan was dropped.** {seat.dropped}"]
    if made:
        blocks.append(f"📝 **Your plan:** {presenter.describe_plan(scene.view, made)}")
    if not scene.view.my_turn and (controls := presenter.planning(scene, made)):
        hint = "📝 **Plan ahead**, and the table need not wait for you. Nobody else can tell."
        blocks += ["" if made else hint, *controls]
    return [*blocks, Buttons([Button("Cancel plan", plan(""))] if made else [])]


def _next_table(showing: Showing) -> Buttons:
    if showing.next_table is None:
        return Buttons([])
    table_id, title = showing.next_table
    return Buttons(
        [Button(f"Next table: {title}", OPEN_HAND(), Tone.GOOD, address=Address(table_id))]
    )
