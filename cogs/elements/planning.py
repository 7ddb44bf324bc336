"""Planning a move of Elements: first the move, then the limits at which to make it."""

from bot.messages.actions import UnknownControl, plan, plan_draft
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu
from engines.elements.moves import PLAYS, Call, Move
from engines.elements.plan import NO_CEILING, Plan
from engines.elements.view import View


def describe(current: Plan) -> str:
    return f"{_name(current.move)}, {_condition(current).lower()}."


def controls(view: View, choice: str) -> list[Block]:
    moves: list[Move] = [PLAYS[card] for card in dict.fromkeys(view.hand)]
    moves += [*([Call.DISCARD] if 6 in view.hand else []), Call.TAKE, Call.KNOCK]
    if not choice:
        return [
            Menu("Plan your next move", [Choice(_name(move), plan_draft(move)) for move in moves])
        ]
    move = next((move for move in moves if str(move) == choice), None)
    if move is None:
        raise UnknownControl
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
