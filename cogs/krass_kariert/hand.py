"""Building a turn of Krass Kariert."""

from bot.gamekit.controls import draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Menu, Tone, small
from cogs.krass_kariert import choices, pictures, planning, story
from engines.krass_kariert.cards import NAMES
from engines.krass_kariert.moves import Insert, Play, Reserve
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View

Draft = Play | int  # a play to confirm, or a reserve card that still needs its gap

_BACK = Button("Back", draft())


def read_draft(view: View, text: str) -> Draft:
    drafts: dict[str, Draft] = {**_plays(view), **_reserves(view)}
    if text not in drafts:
        raise UnknownControl
    return drafts[text]


def _plays(view: View) -> dict[str, Play]:
    return {str(m): m for m in view.choices() if isinstance(m, Play)}


def _reserves(view: View) -> dict[str, int]:
    return {f"reserve {NAMES[m.card]}": m.card for m in view.choices() if isinstance(m, Reserve)}


def hand_blocks(scene: Scene[View], chosen: Draft | None, current: Plan | None) -> list[Block]:
    view = scene.view
    if isinstance(chosen, Play):
        return _preview(view, chosen, current)
    holding = f"Your hand: **{story.spaced(view.hand)}**" if view.hand else "Your hand is empty."
    blocks: list[Block] = [pictures.table(scene), holding]
    if chosen is not None:
        gaps = choices.gap_menu(view.hand, chosen, lambda gap: _act(view, Reserve(chosen, gap)))
        return [*blocks, f"Where does your reserve **{NAMES[chosen]}** go?", gaps, Buttons([_BACK])]
    if view.drawn is not None:
        more = view.board.to_draw - 1
        prompt = f"You drew **{NAMES[view.drawn]}**{f', with {more} more to come' if more else ''}."
        return [
            *blocks,
            prompt,
            choices.gap_menu(view.hand, view.drawn, lambda gap: move(Insert(gap))),
        ]
    if not view.hand:
        return blocks
    plays = _plays(view)
    options = choices.play_choices(view.hand, plays.values(), lambda play: draft(str(play)))
    return [
        *blocks,
        _advice(view, current, can_play=bool(plays)),
        Menu("Choose a play", options),
        Buttons(
            [
                Button(f"Take {name}", draft(name), Tone.PLAIN if plays else Tone.MAIN)
                for name in _reserves(view)
            ]
        ),
        planning.lead_menu(view, current),
    ]


def _act(view: View, made: Play | Reserve) -> Action:
    return move(made) if view.my_turn else planning.choosing(view, made)


def _advice(view: View, current: Plan | None, *, can_play: bool) -> str:
    if can_play and not view.my_turn:
        return planning.advice(view, current)
    if not can_play and not view.board.reserves[view.me]:
        return "Nothing in your hand beats it, and you have no reserve left."
    if not can_play:
        return "Nothing in your hand beats it, so you must take a reserve card."
    if view.board.trick.turns and not view.board.reserves[view.me]:
        return "You have no reserve left, so you must play."
    return small("Single < run of two < pair < run of three < triple")


def _preview(view: View, play: Play, current: Plan | None) -> list[Block]:
    hand = view.hand
    return [
        pictures.preview(hand, range(play.start, play.end), play.leaves(hand)),
        f"**{choices.play_name(hand, play)}**\n{choices.play_outcome(hand, play)}",
        "" if view.my_turn else planning.place_in_order(view, current, play),
        Buttons([Button("Confirm", _act(view, play), Tone.GOOD), _BACK]),
    ]
