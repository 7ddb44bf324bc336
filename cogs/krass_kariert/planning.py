"""Planning a turn of Krass Kariert: a play, and a reserve to fall back on."""

from dataclasses import replace

from bot.gamekit.controls import plan, plan_draft
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Menu
from cogs.krass_kariert import choices, pictures, story
from engines.krass_kariert.board import plays_from
from engines.krass_kariert.cards import NAMES
from engines.krass_kariert.moves import Reserve
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View


def describe(view: View, current: Plan) -> str:
    steps = []
    if current.play and current.play.end <= len(view.hand):
        steps.append(f"{choices.play_name(view.hand, current.play)}, if it is legal")
    if current.fallback and current.fallback.gap <= len(view.hand):
        steps.append(
            f"Take reserve {NAMES[current.fallback.card]}, as card {current.fallback.gap + 1}"
        )
    return ". Or else: ".join(steps) + "."


def read_draft(view: View, text: str) -> int:
    """A reserve card that still needs its gap."""
    if text not in (reserves := _reserves(view)):
        raise UnknownControl
    return reserves[text]


def _reserves(view: View) -> dict[str, int]:
    return {NAMES[card]: card for card in view.board.reserves[view.me]} if view.hand else {}


def choose_gap(scene: Scene[View], current: Plan, card: int) -> list[Block]:
    hand = scene.view.hand
    return [
        pictures.table(scene),
        f"Your hand: **{story.spaced(hand)}**\nWhere would reserve **{NAMES[card]}** go?",
        choices.gap_menu(
            hand, card, lambda gap: plan(replace(current, fallback=Reserve(card, gap)))
        ),
        Buttons([Button("Back", plan_draft())]),
    ]


def controls(view: View, current: Plan) -> list[Block]:
    if not view.hand:
        return []
    trick = view.board.trick
    still_to_act = trick.next_seat is not None and view.me in trick.order[len(trick.turns) :]
    plays = plays_from(view.hand, trick.to_beat if still_to_act else None)
    options = choices.play_choices(view.hand, plays, lambda play: plan(replace(current, play=play)))
    opening = "Or else reserve" if current.play else "Plan reserve"
    return [
        Menu("Plan a play" if still_to_act else "Plan the next trick", options),
        Buttons([Button(f"{opening} {name}", plan_draft(name)) for name in _reserves(view)]),
    ]
