"""Planning a turn of Krass Kariert: a play, and a reserve to fall back on."""

from dataclasses import replace

from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl, plan, plan_draft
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


def controls(scene: Scene[View], current: Plan, choice: str) -> list[Block]:
    view, trick = scene.view, scene.view.board.trick
    if not view.hand:
        return []
    reserves = {NAMES[card]: card for card in view.board.reserves[view.me]}
    if choice in reserves:
        card = reserves[choice]
        return [
            pictures.table(scene),
            f"Your hand: **{story.spaced(view.hand)}**\nWhere would reserve **{choice}** go?",
            choices.gap_menu(
                view.hand, card, lambda gap: plan(replace(current, fallback=Reserve(card, gap)))
            ),
            Buttons([Button("Back", plan_draft())]),
        ]
    if choice:
        raise UnknownControl
    still_to_act = trick.next_seat is not None and view.me in trick.order[len(trick.turns) :]
    plays = plays_from(view.hand, trick.to_beat if still_to_act else None)
    options = choices.play_choices(view.hand, plays, lambda play: plan(replace(current, play=play)))
    opening = "Or else reserve" if current.play else "Plan reserve"
    return [
        Menu("Plan a play" if still_to_act else "Plan the next trick", options),
        Buttons([Button(f"{opening} {name}", plan_draft(name)) for name in reserves]),
    ]
