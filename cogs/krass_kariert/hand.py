"""A player's hand in Krass Kariert, and the steps in which a turn is chosen."""

import re
from functools import partial

from bot.gamekit.controls import back_button, confirm_button, draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Tone, lines, small
from bot.messages.language import Language
from cogs.krass_kariert import choices, names, pictures, planning
from engines.krass_kariert.cards import NAMES
from engines.krass_kariert.moves import Insert, Play, Reserve
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View

Draft = Play | int  # a play to confirm, or a reserve card that still needs its gap


def drafting(view: View, step: object) -> Action:
    """Return a draft action. Out of turn it names its trick, since a Stop may end that early."""
    return draft(step if view.my_turn else f"trick {view.coming_trick};{step}")


def read_draft(view: View, text: str) -> Draft:
    if ahead := re.fullmatch(r"trick ([0-9]{1,3});(.*)", text):
        leading = view.my_turn and not view.board.trick.turns
        text = "" if leading or int(ahead[1]) != view.coming_trick else ahead[2]
    drafts: dict[str, Draft] = {str(play): play for play in _plays(view)}
    drafts |= {f"reserve {NAMES[card]}": card for card in _reserves(view)}
    if text not in drafts:
        raise UnknownControl
    return drafts[text]


def confirmation(view: View, chosen: Draft) -> Action | None:
    """Return the action that confirms a play, unless its preview may have a warning or a choice."""
    if not isinstance(chosen, Play) or not view.my_turn or choices.draws_at_stake(view, chosen):
        return None
    return move(chosen) if len(choices.readings_of(chosen, _plays(view))) == 1 else None


def _plays(view: View) -> list[Play]:
    return [choice for choice in view.choices() if isinstance(choice, Play)]


def _reserves(view: View) -> list[int]:
    return list(dict.fromkeys(m.card for m in view.choices() if isinstance(m, Reserve)))


def hand_blocks(scene: Scene[View], chosen: Draft | None, current: Plan | None) -> list[Block]:
    view, say = scene.view, scene.say
    if isinstance(chosen, Play):
        return _preview(scene, chosen, current)
    picture = pictures.table(scene)
    if chosen is not None:
        return [
            picture,
            say("Where does your reserve **{card}** go?", card=names.card_name(chosen, say)),
            choices.gap_menu(view.hand, chosen, lambda gap: _act(view, Reserve(chosen, gap)), say),
            Buttons([back_button(say)]),
        ]
    if view.drawn is not None:
        drawn = names.card_name(view.drawn, say)
        return [
            picture,
            say("Where does the **{card}** that you drew go?", card=drawn),
            choices.gap_menu(view.hand, view.drawn, lambda gap: move(Insert(gap)), say),
        ]
    if not view.hand:
        return [picture, say("Your hand is empty.")]
    plays = _plays(view)
    tone = Tone.PLAIN if plays else Tone.MAIN
    return [
        picture,
        _advice(view, current, say, can_play=bool(plays)),
        Menu(say("Choose a play"), choices.play_choices(view, plays, partial(drafting, view), say)),
        planning.lead_menu(view, current, say),
        Buttons([_reserve_button(view, card, tone, say) for card in _reserves(view)]),
    ]


def _reserve_button(view: View, card: int, tone: Tone, say: Language) -> Button:
    label = say("Reserve {card}", card=names.card_name(card, say))
    return Button(label, drafting(view, f"reserve {NAMES[card]}"), tone)


def _act(view: View, made: Play | Reserve) -> Action:
    return move(made) if view.my_turn else planning.choosing(view, made)


def _advice(view: View, current: Plan | None, say: Language, *, can_play: bool) -> str:
    has_reserve = bool(view.board.reserves[view.me])
    if not can_play and has_reserve:
        return say("Nothing beats it: take a reserve.")
    if not can_play:
        return say("Nothing of yours beats it.")
    if not view.my_turn:
        return planning.advice(view, current, say)
    if view.board.trick.turns and not has_reserve:
        return say("With no reserve, you must play.")
    return small(say("Single < run of two < pair < run of three < triple"))


def _preview(scene: Scene[View], play: Play, current: Plan | None) -> list[Block]:
    view, say = scene.view, scene.say

    def name(reading: Play) -> str:
        return names.combination(view.hand[play.start : play.end], reading.numbers, say)

    others = [
        Choice(name(other), drafting(view, other))
        for other in choices.readings_of(play, _plays(view))
        if other != play
    ]
    if draws := choices.draws_at_stake(view, play):
        outcome = say("If it wins the trick, you must **draw {draws}**.", draws=draws)
    else:
        outcome = "" if play.leaves(view.hand) else say("It empties your hand.")
    return [
        pictures.preview(scene, play),
        lines(
            f"**{name(play)}**",
            outcome,
            "" if view.my_turn else planning.place_in_order(current, play, say),
        ),
        Menu(say("Use the X otherwise"), others),
        Buttons([confirm_button(say, _act(view, play)), back_button(say)]),
    ]
