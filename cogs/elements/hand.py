"""A hand of Elements. Out of turn its buttons choose a reply to the opponent's next move."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Tone
from cogs.elements import pictures, planning, story
from engines.contract import MalformedMove
from engines.elements.moves import PLAYS, Call, Move, parse
from engines.elements.plan import Otherwise, Plan
from engines.elements.view import View


class Draft(NamedTuple):
    """Written as `if play 6`, `give up`, `if play 6;give up` or `limits take`."""

    supposed: Move | None = None  # the opponent's move that is being answered
    giving_up: bool = False
    bounded: Move | None = None  # the reply whose limits are being chosen


def read_draft(view: View, text: str) -> Draft:
    found = Draft()
    try:
        for part in text.split(";"):
            match part.split(" ", 1):
                case ["if", notation]:
                    found = found._replace(supposed=parse(notation))
                case ["limits", notation]:
                    found = found._replace(bounded=parse(notation))
                case ["give", "up"]:
                    found = found._replace(giving_up=True)
                case _:
                    raise UnknownControl
    except MalformedMove:
        raise UnknownControl from None
    if view.my_turn:  # there is nothing left to suppose
        return Draft(giving_up=found.giving_up and found.supposed is None)
    if found.supposed not in (None, *view.outcomes()):
        raise UnknownControl
    return found


def hand_blocks(scene: Scene[View], chosen: Draft, current: Plan) -> list[Block]:
    view = scene.view
    if chosen.supposed:
        return _replying(scene, chosen.supposed, giving_up=chosen.giving_up)
    blocks: list[Block] = [pictures.table(scene), _holding(view)]
    act = move if view.my_turn else _otherwise
    if chosen.giving_up:
        return [*blocks, *_giving_up(scene, act(Call.GIVE_UP), draft())]
    if chosen.bounded:
        return [*blocks, *planning.choose_limits(view, chosen.bounded)]
    if view.my_turn:
        return [*blocks, *_controls(view, view.legal_moves(), act)]
    possible = {each for then in view.outcomes().values() for each in then.legal_moves()}
    if not possible:
        return blocks
    return [*blocks, *_controls(view, possible, act), *planning.conditions(scene, current)]


def _otherwise(reply: Move) -> Action:
    return choose(Plan(otherwise=Otherwise(reply)))


def _replying(scene: Scene[View], supposed: Move, *, giving_up: bool) -> list[Block]:
    """The hand as it would be after that move."""
    then = scene.view.outcomes()[supposed]

    def act(reply: Move) -> Action:
        return choose(Plan(replies=((then.board.limit, reply),)))

    blocks: list[Block] = [
        pictures.table(replace(scene, view=then)),
        f"**{planning.condition(scene, supposed, scene.name)}…**\n{_holding(then)}",
    ]
    if giving_up:
        return [*blocks, *_giving_up(scene, act(Call.GIVE_UP), draft(f"if {supposed}"))]
    controls = _controls(then, then.legal_moves(), act, f"if {supposed};give up")
    return [*blocks, *controls, Buttons([Button("Back", draft())])]


def _controls(
    view: View,
    offered: Collection[Move],
    act: Callable[[Move], Action],
    giving_up: str = Call.GIVE_UP,
) -> list[Block]:
    def buttons(tone: Tone, *moves: Move) -> Buttons:
        return Buttons([Button(planning.name(m), act(m), tone) for m in moves if m in offered])

    if Call.KNOCK in offered:
        knock = Button(f"Knock with {view.total}", act(Call.KNOCK), Tone.GOOD)
    else:
        label = f"Knock: your {view.total} is over the limit of {view.board.limit}"
        knock = Button(label, act(Call.KNOCK), enabled=False)
    return [
        buttons(Tone.MAIN, *PLAYS.values()),
        buttons(Tone.PLAIN, Call.TAKE, Call.DISCARD),
        Buttons([knock, Button("Give up", draft(giving_up), enabled=Call.GIVE_UP in offered)]),
    ]


def _holding(view: View) -> str:
    limit, taken = view.board.limit, view.board.taken[view.me]
    side = "over" if view.total > limit else "within"
    took = f" and took **{story.spaced(taken)}**" if taken else ""
    return (
        f"You hold **{story.spaced(view.hand)}**{took}.\n"
        f"Your **{view.total}** is {side} the limit of **{limit}**."
    )


def _giving_up(scene: Scene[View], yes: Action, back: Action) -> list[Block]:
    board, other = scene.view.board, 1 - scene.view.me
    match = " and win the match" if board.scores[other] + 1 >= board.goal else ""
    return [
        f"**Give up this round?** {scene.name(other)} will score 1{match}.",
        Buttons([Button("Yes, give up", yes, Tone.GRAVE), Button("Back", back)]),
    ]
