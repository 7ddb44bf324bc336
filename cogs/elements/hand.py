"""A player's hand in Elements. Out of turn it offers replies to the opponent's next move."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.gamekit.controls import Hand, choose, confirming, draft, move, move_or_preview
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Button, Buttons, Tone, lines
from bot.messages.language import Language
from cogs.elements import pictures, planning
from engines.elements.moves import PLAYS, Call, Move, parse
from engines.elements.plan import Otherwise, Plan
from engines.elements.view import View
from engines.phrases import Phrase


class Draft(NamedTuple):
    """An unfinished choice, such as `knock`, `if`, `if play 6` or `if play 6;give up`."""

    supposing: bool = False  # a reply to one move is being chosen
    supposed: Move | None = None  # that move of the opponent's
    move: Move | None = None  # the move to confirm, which out of turn can only be giving up


def read_draft(view: View, text: str) -> Draft | None:
    found = Draft()
    for part in text.split(";"):
        match part.split(" ", 1):
            case ["if", notation]:
                found = Draft(supposing=True, supposed=parse(notation))
            case ["if"]:
                found = Draft(supposing=True)
            case _:
                found = found._replace(move=parse(part))
    if view.my_turn and found.supposing:
        return None
    moves = view.legal_moves() if view.my_turn else [Call.GIVE_UP]
    if found.supposed not in (None, *view.outcomes()) or found.move not in (None, *moves):
        raise UnknownControl
    return found


def hand_of(scene: Scene[View], chosen: Draft | None, plan: Plan | None) -> Hand:
    view, say, chosen = scene.view, scene.say, chosen or Draft()
    if chosen.supposed:
        return _replying(scene, chosen.supposed, giving_up=chosen.move is not None)
    if chosen.move and chosen.move is not Call.GIVE_UP:
        return _preview(scene, chosen.move)
    picture = pictures.table(scene)
    if chosen.move:
        yes = move(chosen.move) if view.my_turn else _otherwise(chosen.move)
        return Hand(picture, *_giving_up(scene, yes))
    if chosen.supposing:
        return Hand(picture, *planning.conditions(scene, plan or Plan()))
    if view.my_turn:
        return Hand(picture, "", _controls(view.legal_moves(), partial(on_turn, scene), say))
    possible = {each for then in view.outcomes().values() for each in then.legal_moves()}
    if not possible:
        return Hand(picture)
    plays, others = _controls(possible, _otherwise, say)
    only_if = Button(say("Only if…"), draft("if"))
    return Hand(picture, "", [plays, Buttons([*others.buttons, only_if])])


def on_turn(scene: Scene[View], made: Move) -> Action:
    return draft(made) if made in (Call.KNOCK, Call.GIVE_UP) else move_or_preview(scene, made)


def _otherwise(reply: Move) -> Action:
    return choose(Plan(otherwise=Otherwise(reply)))


def _preview(scene: Scene[View], chosen: Move) -> Hand:
    view, say = scene.view, scene.say
    if chosen is Call.KNOCK:
        words = say(
            "**Knock with {total}?** You win if {name}'s total is under {total} or over {limit}.",
            total=view.total,
            name=scene.name(1 - view.me),
            limit=view.board.limit,
        )
    else:
        scene = replace(scene, view=view.after(chosen))
        words = say("**{move}?** You would then stand like this.", move=planning.name(chosen))
    return Hand(pictures.table(scene), words, confirming(say, move(chosen)))


def _replying(scene: Scene[View], supposed: Move, *, giving_up: bool) -> Hand:
    """Show the hand as it would be after the opponent's `supposed` move, to choose a reply."""
    then, say = scene.view.outcomes()[supposed], scene.say

    def act(reply: Move) -> Action:
        return choose(Plan(replies=((then.board.limit, reply),)))

    picture = pictures.table(replace(scene, view=then))
    condition = f"**{planning.condition(scene, supposed, scene.name(1 - then.me))}**"
    if giving_up:
        question, sure = _giving_up(scene, act(Call.GIVE_UP))
        return Hand(picture, lines(condition, question), sure, draft(f"if {supposed}"))
    replies = _controls(then.legal_moves(), act, say, f"if {supposed};give up")
    return Hand(picture, condition, replies, draft("if"))


def _controls(
    offered: Collection[Move],
    act: Callable[[Move], Action],
    say: Language,
    giving_up: str = Call.GIVE_UP,
) -> list[Buttons]:
    def buttons(tone: Tone, moves: Iterable[Move]) -> list[Button]:
        return [Button(say(planning.name(m)), act(m), tone) for m in moves if m in offered]

    others = [*buttons(Tone.MAIN, (Call.TAKE, Call.DISCARD)), *buttons(Tone.GOOD, [Call.KNOCK])]
    if Call.GIVE_UP in offered:
        others.append(Button(say(planning.name(Call.GIVE_UP)), draft(giving_up), Tone.GRAVE))
    return [Buttons(buttons(Tone.MAIN, PLAYS.values()), 4), Buttons(others)]


def _giving_up(scene: Scene[View], yes: Action) -> tuple[str, list[Buttons]]:
    board, other, say = scene.view.board, 1 - scene.view.me, scene.say
    question = (
        Phrase("**Give up this round?** {name} will score 1 and win the match.")
        if board.scores[other] + 1 >= board.goal
        else Phrase("**Give up this round?** {name} will score 1.")
    )
    sure = Button(say("Yes, give up", context="a round"), yes, Tone.GRAVE)
    return say(question, name=scene.name(other)), [Buttons([sure])]
