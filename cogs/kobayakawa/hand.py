"""A player's hand in Kobayakawa. Out of turn it offers the draw and then the fight."""

from dataclasses import replace

from bot.gamekit.controls import back_button, choose, commit, draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Tone, lines, small
from bot.messages.language import Language
from cogs.kobayakawa import pictures, planning
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_CONDITIONS = "if"  # the one draft
_FIGHTS = (Call.FIGHT, Call.PASS)
_LAST_ROUND = Phrase("**The last round counts double.** Draw a card, or replace the Kobayakawa.")
_CALLS = {
    Call.DRAW: Phrase("Draw"),
    Call.REPLACE: Phrase("Replace"),
    Call.FIGHT: Phrase("Fight"),
    Call.PASS: Phrase("Pass"),
}


def blocks(scene: Scene[View], current: Plan, *, choosing_condition: bool) -> list[Block]:
    view, say = scene.view, scene.say
    if choosing_condition:
        buttons = [
            Button(planning.condition_label(each, say), choose(each), Tone.MAIN)
            for each in planning.conditions(view, current)
        ]
        return [
            pictures.table(scene),
            say("When will you fight? Otherwise you pass."),
            Buttons([*buttons, back_button(say)]),
        ]
    controls = (
        [Buttons(_buttons_on_turn(view, say))] if view.my_turn else _ahead(view, current, say)
    )
    return [pictures.table(scene), _prompt(view, current, say), *controls]


def read_draft(view: View, text: str) -> str | None:
    if text != _CONDITIONS:
        raise UnknownControl
    return None if view.my_turn or view.seat not in view.board.yet_to_declare else text


def move_name(made: Move, say: Language) -> str:
    return say("Discard {card}", card=made.card) if isinstance(made, Discard) else say(_CALLS[made])


def _buttons_on_turn(view: View, say: Language) -> list[Button]:
    moves = _FIGHTS if view.board.phase is Phase.FIGHT else _draws(view)
    return [_button(each, say) for each in moves]


def _draws(view: View) -> tuple[Move, ...]:
    two = len(view.hand) == 2
    return tuple(map(Discard, view.hand[::-1])) if two else (Call.DRAW, Call.REPLACE)


def _button(made: Move, say: Language) -> Button:
    tone = Tone.GRAVE if made is Call.FIGHT else Tone.PLAIN
    return Button(
        move_name(made, say), move(made), Tone.MAIN if isinstance(made, Discard) else tone
    )


def _ahead(view: View, current: Plan, say: Language) -> list[Block]:
    if view.seat not in view.board.yet_to_declare:
        return []
    rows: list[Block] = []
    if view.draw_is_open:
        rows.append(Buttons([_button_ahead(view, current, each, say) for each in _draws(view)]))
    if current.drawing or not view.draw_is_open:
        buttons = [_button_ahead(view, current, each, say) for each in _FIGHTS]
        if planning.conditions(view, current):
            plain = current.fighting in (None, Fighting.ALWAYS, Fighting.NEVER)
            buttons.append(
                Button(say("Only if…"), draft(_CONDITIONS), Tone.PLAIN if plain else Tone.GOOD)
            )
        rows.append(Buttons(buttons))
    return rows


def _button_ahead(view: View, current: Plan, made: Move, say: Language) -> Button:
    """Make the button that plans this move. It looks as on the turn, and is green once chosen."""
    button = _button(made, say)
    match made:
        case Call.DRAW:
            return replace(button, action=commit(made))
        case Call.REPLACE:
            choice = Plan(Drawing.REPLACE)
        case Discard(card):
            choice = Plan(Drawing.KEEP_HIGHER if card == min(view.hand) else Drawing.KEEP_LOWER)
        case _:
            choice = Plan(fighting=Fighting(made.value))
    tone = Tone.PLAIN if (current.drawing if choice.drawing else current.fighting) else button.tone
    return replace(
        button,
        action=choose(choice),
        tone=Tone.GOOD if planning.includes(current, choice) else tone,
    )


def _prompt(view: View, current: Plan, say: Language) -> str:
    board = view.board
    if not view.hand:
        return say("You are out of kamons, and can watch the rest.")
    if len(view.hand) == 2 and (view.my_turn or current.drawing is None):
        return say("You drew **{card}**. Discard one, face up.", card=view.hand[1])
    if view.seat not in board.yet_to_declare:
        return ""
    if view.draw_is_open and current.drawing is None:
        binding = None if view.my_turn else small(say("Draw shows your card, and is final."))
        ask = say("Draw a card and keep one, or replace the Kobayakawa.")
        return lines(ask if board.rounds_to_come else say(_LAST_ROUND), binding)
    if current.fighting:
        return ""
    card = planning.kept_card(view, current)
    worth = say(
        "As the lowest, your {card} counts **{sum}**.", card=card, sum=card + board.kobayakawa
    )
    return lines(
        None if current.drawing is Drawing.REPLACE else worth,
        say("A fight costs {n} kamon.", "A fight costs {n} kamons.", n=board.bid(view.me)),
    )
