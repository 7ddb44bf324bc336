"""Planning a move of Elements: first the move, then the limits at which to make it."""

from bot.gamekit.controls import plan, plan_draft
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu
from engines.elements.moves import PLAYS, Call, Move
from engines.elements.plan import NO_CEILING, Plan
from engines.elements.view import View


def describe(current: Plan) -> str:
    return f"{_name(current.move)}, {_condition(current).lower()}."


def controls(view: View) -> list[Block]:
    choices = [Choice(_name(move), plan_draft(move)) for move in _plannable(view)]
    return [Menu("Plan your next move", choices)]


def read_draft(view: View, text: str) -> Move:
    """A move that still needs its condition."""
    move = next((move for move in _plannable(view) if str(move) == text), None)
    if move is None:
        raise UnknownControl
    return move


def _plannable(view: View) -> list[Move]:
    plays = [PLAYS[card] for card in dict.fromkeys(view.hand)]
    return [*plays, *([Call.DISCARD] if 6 in view.hand else []), Call.TAKE, Call.KNOCK]


def choose_condition(view: View, move: Move) -> list[Block]:
    limit = view.board.limit
    reachable = range(limit, min(limit + 7, NO_CEILING))  # the opponent adds 6 at the most
    plans = [
        Plan(move),
        *(Plan(move, lowest=n) for n in reachable if n),
        *(Plan(move, highest=n) for n in reachable[:-1]),
    ]
    return [
        f"**{_name(move)}**, but when? Your total is {view.total}, and the limit is now {limit}.",
        Menu("Choose a condition", [Choice(_condition(each), plan(each)) for each in plans]),
        Buttons([Button("Back", plan_draft())]),
    ]


def _name(move: Move) -> str:
    return "Take the top card" if move is Call.TAKE else str(move).capitalize()


def _condition(current: Plan) -> str:
    if current.lowest:
        return f"If the limit is at least {current.lowest}"
    if current.highest < NO_CEILING:
        return f"If the limit is at most {current.highest}"
    return "Whenever it is legal"
