"""Building a turn of Krass Kariert.

A draft is a play's notation, to be confirmed, or `reserve CARD`, for which a gap is to be chosen.
"""

from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl, draft, move
from bot.messages.blocks import Block, Button, Buttons, Menu, Tone, small
from cogs.krass_kariert import choices, pictures, story
from engines.krass_kariert.cards import NAMES, Cards
from engines.krass_kariert.moves import Insert, Play, Reserve
from engines.krass_kariert.view import View

_BACK = Button("Back", draft())


def hand_blocks(scene: Scene[View], choice: str) -> list[Block]:
    view = scene.view
    legal = view.legal_moves()
    plays = {str(m): m for m in legal if isinstance(m, Play)}
    reserves = {f"reserve {NAMES[m.card]}": m.card for m in legal if isinstance(m, Reserve)}
    if choice in plays:
        return _preview(view.hand, plays[choice])
    holding = f"Your hand: **{story.spaced(view.hand)}**" if view.hand else "Your hand is empty."
    blocks: list[Block] = [pictures.table(scene), holding]
    if choice in reserves:
        card = reserves[choice]
        gaps = choices.gap_menu(view.hand, card, lambda gap: move(Reserve(card, gap)))
        return [*blocks, f"Where does your reserve **{NAMES[card]}** go?", gaps, Buttons([_BACK])]
    if choice:
        raise UnknownControl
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
    options = choices.play_choices(view.hand, plays.values(), lambda play: draft(str(play)))
    return [
        *blocks,
        _advice(view, can_play=bool(plays)),
        Menu("Choose a play", options),
        Buttons(
            [
                Button(f"Take {name}", draft(name), Tone.PLAIN if plays else Tone.MAIN)
                for name in reserves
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
