"""The conditions that a reply chosen ahead can have, and a plan in words."""

from bot.gamekit.controls import back_button, choose, draft
from bot.gamekit.scene import Scene
from bot.messages.blocks import Block, Buttons, Choice, Menu
from bot.messages.language import Language
from engines.elements.moves import Call, Move, Play
from engines.elements.plan import NO_CEILING, Otherwise, Plan
from engines.elements.view import View
from engines.phrases import Phrase

_CALLS = {
    Call.TAKE: Phrase("Take top card"),
    Call.DISCARD: Phrase("Discard a 6"),
    Call.KNOCK: Phrase("Knock"),
    Call.GIVE_UP: Phrase("Give up", context="a round"),
}


def name(move: Move) -> Phrase:
    return (
        Phrase("Play {card}", context="onto the display", card=move.card)
        if isinstance(move, Play)
        else _CALLS[move]
    )


def condition(scene: Scene[View], supposed: Move, opponent: str) -> str:
    say, top = scene.say, scene.view.board.top
    match supposed:
        case Play(card):
            return say("If {name} plays a {card}…", name=opponent, card=card)
        case Call.TAKE:
            return say("If {name} takes the {card}…", name=opponent, card=top)
    return say("If {name} discards a 6…", name=opponent)


def describe(scene: Scene[View], current: Plan) -> str:
    say, replies = scene.say, dict(current.replies)
    steps = [say("Knock as soon as I may.")] if current.knocks else []
    for supposed, then in _open_outcomes(scene.view, current).items():
        if reply := replies.get(then.board.limit):
            steps.append(_particular(scene, supposed, reply))
    if current.otherwise:
        step = _bounded(current.otherwise, say)
        steps.append(say("Otherwise: {sentence}", sentence=step) if steps else step)
    return "\n".join(steps)


def conditions(scene: Scene[View], current: Plan) -> Menu:
    view, say, replies = scene.view, scene.say, dict(current.replies)

    def choice(supposed: Move, limit: int) -> Choice:
        label = condition(scene, supposed, scene.players[1 - view.me].plain)
        chosen = f" · {say(name(replies[limit]))}" if limit in replies else ""
        return Choice(label, draft(f"if {supposed}"), say("Limit {limit}", limit=limit) + chosen)

    choices = [choice(m, then.board.limit) for m, then in _open_outcomes(view, current).items()]
    if not current.knocks:
        choices.insert(0, Choice(say("Knock as soon as I may"), choose(Plan(knocks=True))))
    if (reply := current.otherwise) and len(_limits_allowing(view, reply.move)) > 1:
        label = say("Only at some limits…")
        choices.append(Choice(label, draft(f"limits {reply.move}"), say(name(reply.move))))
    return Menu(say("Reply only if…"), choices)


def choose_limits(view: View, move: Move, say: Language) -> list[Block]:
    limits = _limits_allowing(view, move)
    bounds = {say("Whenever it is legal"): Otherwise(move)}
    for limit in limits[1:]:
        bounds[say("If the limit is at least {limit}", limit=limit)] = Otherwise(move, lowest=limit)
    for limit in limits[:-1]:
        bounds[say("If the limit is at most {limit}", limit=limit)] = Otherwise(move, highest=limit)
    choices = [Choice(label, choose(Plan(otherwise=each))) for label, each in bounds.items()]
    return [
        say("**{move}**, but at which limits? At any other, you are asked.", move=name(move)),
        Menu(say("Choose a condition"), choices),
        Buttons([back_button(say)]),
    ]


def _open_outcomes(view: View, current: Plan) -> dict[Move, View]:
    return {move: then for move, then in view.outcomes().items() if not current.will_knock(then)}


def _limits_allowing(view: View, move: Move) -> list[int]:
    return sorted(
        then.board.limit for then in view.outcomes().values() if move in then.legal_moves()
    )


def _particular(scene: Scene[View], supposed: Move, reply: Move) -> str:
    say, opponent, move = scene.say, scene.name(1 - scene.view.me), name(reply)
    match supposed:
        case Play(card):
            return say("If {name} plays a {card}: {move}.", name=opponent, card=card, move=move)
        case Call.TAKE:
            top = scene.view.board.top
            return say("If {name} takes the {card}: {move}.", name=opponent, card=top, move=move)
    return say("If {name} discards a 6: {move}.", name=opponent, move=move)


def _bounded(reply: Otherwise, say: Language) -> str:
    move = name(reply.move)
    if reply.lowest:
        return say("{move}, if the limit is at least {limit}.", move=move, limit=reply.lowest)
    if reply.highest < NO_CEILING:
        return say("{move}, if the limit is at most {limit}.", move=move, limit=reply.highest)
    return say("{move}.", move=move)
