"""The conditions that a reply chosen ahead can have, and a plan in words."""

from bot.gamekit.controls import choose, draft
from bot.gamekit.scene import Scene
from bot.messages.blocks import Button, Buttons, Tone
from bot.messages.language import Language
from engines.elements.moves import Call, Move, Play
from engines.elements.plan import NO_CEILING, Otherwise, Plan
from engines.elements.view import View
from engines.phrases import Phrase

_CALLS = {
    Call.TAKE: Phrase("Take", context="the top card"),
    Call.DISCARD: Phrase("Discard 6"),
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


def conditions(scene: Scene[View], current: Plan) -> tuple[str, list[Buttons]]:
    """Offer a button for each move that the opponent may make, to choose its own reply."""
    view, say, replies = scene.view, scene.say, dict(current.replies)

    def label(supposed: Move) -> str:
        if isinstance(supposed, Play):
            return say("Plays {card}", context="the opponent", card=supposed.card)
        if supposed is Call.TAKE:
            return say("Takes {card}", context="the opponent", card=view.board.top)
        return say("Discards 6", context="the opponent")

    buttons = [
        Button(label(m), draft(f"if {m}"), Tone.GOOD if then.board.limit in replies else Tone.MAIN)
        for m, then in _open_outcomes(view, current).items()
    ]
    knocking = Button(say("Knock as soon as I may"), choose(Plan(knocks=True)), Tone.MAIN)
    question = say("Which of {name}'s moves will you answer?", name=scene.name(1 - view.me))
    return question, [Buttons(buttons, 3), Buttons([] if current.knocks else [knocking])]


def _open_outcomes(view: View, current: Plan) -> dict[Move, View]:
    return {move: then for move, then in view.outcomes().items() if not current.will_knock(then)}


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
