"""A hand of Kobayakawa. Out of turn it goes on from the draw to the fight, all in one visit."""

from dataclasses import replace

from bot.gamekit.controls import commit, move
from bot.gamekit.scene import Scene
from bot.messages.blocks import Block, Button, Buttons, Tone, lines, small
from bot.messages.words import counted
from cogs.kobayakawa import pictures, planning
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View

_FIGHTS = (Call.FIGHT, Call.PASS)


def blocks(scene: Scene[View], current: Plan) -> list[Block]:
    view = scene.view
    controls = [Buttons(_buttons_on_turn(view))] if view.my_turn else _ahead(view, current)
    return [pictures.table(scene), _prompt(view, current), *controls]


def _buttons_on_turn(view: View) -> list[Button]:
    moves = _FIGHTS if view.board.phase is Phase.FIGHT else _draws(view)
    return [_button(view, each) for each in moves]


def _draws(view: View) -> tuple[Move, ...]:
    two = len(view.hand) == 2
    return tuple(map(Discard, view.hand[::-1])) if two else (Call.DRAW, Call.REPLACE)


def _button(view: View, made: Move) -> Button:
    if isinstance(made, Discard):
        return Button(f"Discard {made.card}", move(made), Tone.MAIN)
    return Button(made.capitalize(), move(made), Tone.GRAVE if made is Call.FIGHT else Tone.PLAIN)


def _ahead(view: View, current: Plan) -> list[Block]:
    if view.seat not in view.board.yet_to_declare:
        return []
    rows: list[Block] = []
    if view.draw_is_open:
        rows.append(Buttons([_button_ahead(view, current, each) for each in _draws(view)]))
    if current.drawing or not view.draw_is_open:
        rows.append(Buttons([_button_ahead(view, current, each) for each in _FIGHTS]))
        rows.append(planning.conditions(view, current))
    return rows


def _button_ahead(view: View, current: Plan, made: Move) -> Button:
    """The turn's own button, green once it is chosen."""
    button = _button(view, made)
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
        action=planning.choosing(view, current, choice),
        tone=Tone.GOOD if planning.has(current, choice) else tone,
    )


def _prompt(view: View, current: Plan) -> str:
    board = view.board
    if not view.hand:
        return "You are out of kamons, and can watch the rest."
    if len(view.hand) == 2 and (view.my_turn or current.drawing is None):
        return f"You drew **{view.hand[1]}**. Discard one, face up."
    if view.seat not in board.yet_to_declare:
        return ""
    if view.draw_is_open and current.drawing is None:
        binding = None if view.my_turn else small("Draw shows your card, and is final.")
        return lines("Draw a card and keep one, or replace the Kobayakawa.", binding)
    if current.fighting:
        return ""
    card = planning.kept_card(view, current)
    worth = f"As the lowest, your {card} counts **{card + board.kobayakawa}**."
    return lines(
        None if current.drawing is Drawing.REPLACE else worth,
        f"A fight costs {counted(board.bid(view.me), 'kamon')}.",
    )
