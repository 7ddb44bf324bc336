"""The conditions that a reply chosen ahead can have, and a plan in words."""

from collections.abc import Callable

from bot.gamekit.controls import choose, draft
from bot.gamekit.scene import Scene
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu
from engines.elements.moves import Call, Move, Play
from engines.elements.plan import NO_CEILING, Otherwise, Plan
from engines.elements.view import View

_NAMES: dict[Move, str] = {Call.TAKE: "Take top card", Call.DISCARD: "Discard a 6"}


def name(move: Move) -> str:
    return _NAMES.get(move, str(move).capitalize())


def condition(scene: Scene[View], supposed: Move, name_of: Callable[[int], str]) -> str:
    opponent = name_of(1 - scene.view.me)
    match supposed:
        case Play(card):
            return f"If {opponent} plays a {card}"
        case Call.TAKE:
            return f"If {opponent} takes the {scene.view.board.display[-1]}"
    return f"If {opponent} discards a 6"


def describe(scene: Scene[View], current: Plan) -> str:
    replies = dict(current.replies)
    steps = ["Knock as soon as I may."] if current.knocks else []
    for supposed, then in _open_outcomes(scene.view, current).items():
        if reply := replies.get(then.board.limit):
            steps.append(f"{condition(scene, supposed, scene.name)}: {name(reply)}.")
    if current.otherwise:
        step = _bounded(current.otherwise)
        steps.append(f"Otherwise: {step}" if steps else step)
    return "\n".join(steps)


def conditions(scene: Scene[View], current: Plan) -> Menu:
    view, replies = scene.view, dict(current.replies)

    def choice(supposed: Move, limit: int) -> Choice:
        label = condition(scene, supposed, lambda seat: scene.players[seat].plain)
        chosen = f" · {name(replies[limit])}" if limit in replies else ""
        return Choice(f"{label}…", draft(f"if {supposed}"), f"Limit {limit}{chosen}")

    choices = [choice(m, then.board.limit) for m, then in _open_outcomes(view, current).items()]
    if not current.knocks:
        choices.insert(0, Choice("Knock as soon as I may", choose(Plan(knocks=True))))
    if (reply := current.otherwise) and len(_limits_allowing(view, reply.move)) > 1:
        choices.append(
            Choice("Only at some limits…", draft(f"limits {reply.move}"), name(reply.move))
        )
    return Menu("Reply only if…", choices)


def choose_limits(view: View, move: Move) -> list[Block]:
    limits = _limits_allowing(view, move)
    bounds = {
        "Whenever it is legal": Otherwise(move),
        **{f"If the limit is at least {n}": Otherwise(move, lowest=n) for n in limits[1:]},
        **{f"If the limit is at most {n}": Otherwise(move, highest=n) for n in limits[:-1]},
    }
    choices = [Choice(label, choose(Plan(otherwise=each))) for label, each in bounds.items()]
    return [
        f"**{name(move)}**, but at which limits? At any other, you are asked.",
        Menu("Choose a condition", choices),
        Buttons([Button("Back", draft())]),
    ]


def _open_outcomes(view: View, current: Plan) -> dict[Move, View]:
    return {move: then for move, then in view.outcomes().items() if not current.will_knock(then)}


def _limits_allowing(view: View, move: Move) -> list[int]:
    return sorted(
        then.board.limit for then in view.outcomes().values() if move in then.legal_moves()
    )


def _bounded(reply: Otherwise) -> str:
    if reply.lowest:
        return f"{name(reply.move)}, if the limit is at least {reply.lowest}."
    if reply.highest < NO_CEILING:
        return f"{name(reply.move)}, if the limit is at most {reply.highest}."
    return f"{name(reply.move)}."
