"""Building a turn of Krass Kariert."""

from bot.gamekit.controls import draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Menu, Tone, small
from cogs.krass_kariert import choices, pictures, story
from engines.krass_kariert.cards import NAMES, Cards
from engines.krass_kariert.moves import Insert, Play, Reserve
from engines.krass_kariert.view import View

Draft = Play | int  # a play to confirm, or a reserve card that still needs its gap

_BACK = Button("Back", draft())


def read_draft(view: View, text: str) -> Draft:
    drafts: dict[str, Draft] = {**_plays(view), **_reserves(view)}
    if text not in drafts:
        raise UnknownControl
    return drafts[text]


def _plays(view: View) -> dict[str, Play]:
    return {str(m): m for m in view.legal_moves() if isinstance(m, Play)}


def _reserves(view: View) -> dict[str, int]:
    return {
        f"reserve {NAMES[m.card]}": m.card for m in view.legal_moves() if isinstance(m, Reserve)
    }


def hand_blocks(scene: Scene[View], chosen: Draft | None) -> list[Block]:
    view = scene.view
    if isinstance(chosen, Play):
        return _preview(view.hand, chosen)
    holding = f"Your hand: **{story.spaced(view.hand)}**" if view.hand else "Your hand is empty."
    blocks: list[Block] = [pictures.table(scene), holding]
    if chosen is not None:
        gaps = choices.gap_menu(view.hand, chosen, lambda gap: move(Reserve(chosen, gap)))
        return [*blocks, f"Where does your reserve **{NAMES[chosen]}** go?", gaps, Buttons([_BACK])]
    if view.drawn is not None:
        more = view.board.to_draw - 1
        prompt = f"You drew **{NAMES[view.drawn]}**{f', with {more} more to come' if more else ''}."
        return [
            *blocks,
            prompt,
            choices.gap_menu(view.hand, view.drawn, lambda gap: move(Insert(gap))),
        ]
    if not view.my_turn:
        return blocks
    plays = _plays(view)
    options = choices.play_choices(view.hand, plays.values(), lambda play: draft(str(play)))
    return [
        *blocks,
        _advice(view, can_play=bool(plays)),
        Menu("Choose a play", options),
        Buttons(
            [
                Button(f"Take {name}", draft(name), Tone.PLAIN if plays else Tone.MAIN)
                for name in _reserves(view)
            ]
        ),
    ]


def _advice(view: View, *, can_play: bool) -> str:
    if not can_play:
        return "Nothing in your hand beats it, so you must take a reserve card."
    if view.board.trick.turns and not view.board.reserves[view.me]:
        return "You have no reserve left, so you must play."
    return small("Single < run of two < pair < run of three < triple")


def _preview(hand: Cards, play: Play) -> list[Block]:
    return [
        pictures.preview(hand, range(play.start, play.end), play.leaves(hand)),
        f"**{choices.play_name(hand, play)}**\n{choices.play_outcome(hand, play)}",
        Buttons([Button("Confirm", move(play), Tone.GOOD), _BACK]),
    ]
