"""A player's hand in Kobayakawa. Out of turn it offers the draw and then the fight."""

from dataclasses import replace

from bot.gamekit.controls import Hand, choose, commit, confirming, draft, move, move_or_preview
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Button, Buttons, Tone, lines, small
from bot.messages.language import Language
from cogs.kobayakawa import pictures, planning
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move, parse
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_CONDITIONS = "if"  # any other draft is a move to confirm
_FIGHTS = (Call.FIGHT, Call.PASS)
_LAST_ROUND = Phrase("**The last round counts double.** Draw a card, or replace the Kobayakawa.")
_CALLS = {
    Call.DRAW: Phrase("Draw"),
    Call.REPLACE: Phrase("Replace"),
    Call.FIGHT: Phrase("Fight"),
    Call.PASS: Phrase("Pass"),
}


def hand_of(scene: Scene[View], chosen: str | None, plan: Plan | None) -> Hand:
    current = plan or Plan()
    view, say, picture = scene.view, scene.say, pictures.table(scene)
    if chosen == _CONDITIONS:
        buttons = [
            Button(planning.condition_label(each, say), choose(each), Tone.MAIN)
            for each in planning.conditions(view, current)
        ]
        return Hand(picture, say("When will you fight? Otherwise you pass."), [Buttons(buttons)])
    if chosen:
        question = say("**{move}?**", move=move_name(parse(chosen), say))
        return Hand(picture, question, confirming(say, (move if view.my_turn else commit)(chosen)))
    if not view.my_turn:
        return Hand(picture, _prompt(view, current, say), _ahead(scene, current))
    moves = _FIGHTS if view.board.phase is Phase.FIGHT else _draws(view)
    return Hand(picture, _prompt(view, current, say), [Buttons([_button(scene, m) for m in moves])])


def read_draft(view: View, text: str) -> str | None:
    if text == _CONDITIONS:
        return None if view.my_turn or view.seat not in view.board.yet_to_declare else text
    binding = [Call.DRAW] if view.draw_is_open and len(view.hand) == 1 else []
    if text not in map(str, view.legal_moves() or binding):
        raise UnknownControl
    return text


def move_name(made: Move, say: Language) -> str:
    return say("Discard {card}", card=made.card) if isinstance(made, Discard) else say(_CALLS[made])


def _draws(view: View) -> tuple[Move, ...]:
    two = len(view.hand) == 2
    return tuple(map(Discard, view.hand[::-1])) if two else (Call.DRAW, Call.REPLACE)


def _button(scene: Scene[View], made: Move) -> Button:
    tone = Tone.GRAVE if made is Call.FIGHT else Tone.MAIN
    return Button(move_name(made, scene.say), move_or_preview(scene, made), tone)


def _ahead(scene: Scene[View], current: Plan) -> list[Buttons]:
    view, say = scene.view, scene.say
    if view.seat not in view.board.yet_to_declare:
        return []
    rows = []
    if view.draw_is_open:
        rows.append(Buttons([_button_ahead(scene, current, each) for each in _draws(view)]))
    if current.drawing or not view.draw_is_open:
        buttons = [_button_ahead(scene, current, each) for each in _FIGHTS]
        if planning.conditions(view, current):
            plain = current.fighting in (None, Fighting.ALWAYS, Fighting.NEVER)
            buttons.append(
                Button(say("Only if…"), draft(_CONDITIONS), Tone.PLAIN if plain else Tone.GOOD)
            )
        rows.append(Buttons(buttons))
    return rows


def _button_ahead(scene: Scene[View], current: Plan, made: Move) -> Button:
    """Make the button that plans this move. It looks as on the turn, and is green once chosen."""
    button = _button(scene, made)
    match made:
        case Call.DRAW:
            return button if scene.previews else replace(button, action=commit(made))
        case Call.REPLACE:
            choice = Plan(Drawing.REPLACE)
        case Discard(card):
            choice = Plan(
                Drawing.KEEP_HIGHER if card == min(scene.view.hand) else Drawing.KEEP_LOWER
            )
        case _:
            choice = Plan(fighting=Fighting(made.value))
    tone = Tone.GOOD if planning.includes(current, choice) else button.tone
    return replace(button, action=choose(choice), tone=tone)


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
    worth = (
        say("As the lowest, your {card} counts **{sum}**.", card=card, sum=card + board.kobayakawa)
        if card < max(view.unseen)
        else say("Your {card} cannot be the lowest card.", card=card)
    )
    return lines(
        None if current.drawing is Drawing.REPLACE else worth,
        say("A fight costs {n} kamon.", "A fight costs {n} kamons.", n=board.bid(view.me)),
    )
