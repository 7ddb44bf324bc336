"""The conditions that a fight chosen ahead can have, and a plan in words."""

from dataclasses import replace

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu, sentences
from bot.messages.language import Language
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_DRAWINGS = {
    Drawing.KEEP_HIGHER: Phrase("Draw, and keep the higher."),
    Drawing.KEEP_LOWER: Phrase("Draw, and keep the lower."),
    Drawing.REPLACE: Phrase("Replace."),
}
_FIGHTS = {
    Fighting.ALWAYS: Phrase("Fight."),
    Fighting.NEVER: Phrase("Pass."),
    Fighting.KOBAYAKAWA_AT_LEAST: Phrase("Fight if the Kobayakawa is at least {number}."),
    Fighting.KOBAYAKAWA_AT_MOST: Phrase("Fight if the Kobayakawa is at most {number}."),
    Fighting.RIVALS_AT_MOST: Phrase("Fight if at most {number} fought before me."),
    Fighting.CARD_AT_LEAST: Phrase("Fight if my card is at least {number}."),
    Fighting.CARD_AT_MOST: Phrase("Fight if my card is at most {number}."),
}


def describe(view: View, current: Plan, say: Language) -> str:
    steps = []
    if current.drawing and len(view.hand) == 2:
        steps.append(say("Keep {card}.", card=kept_card(view, current)))
    elif current.drawing:
        steps.append(say(_DRAWINGS[current.drawing]))
    if current.fighting:
        steps.append(_fight(current, say))
    if current.fighting not in (None, Fighting.ALWAYS, Fighting.NEVER):
        steps.append(say("Otherwise pass."))
    if current.watch is not None:
        steps.append(say("Ask me if someone changes the Kobayakawa."))
    return sentences(*steps)


def kept_card(view: View, current: Plan) -> int:
    return min(view.hand) if current.drawing is Drawing.KEEP_LOWER else max(view.hand)


def includes(current: Plan, choice: Plan) -> bool:
    return current.plus(replace(choice, watch=current.watch)) == current


def choosing(view: View, current: Plan, choice: Plan) -> Action:
    """Return the action that adds a choice to the plan, and marks this Kobayakawa as seen."""
    return choose(replace(choice, watch=None if current.watch is None else _replacements(view)))


def conditions(view: View, current: Plan, say: Language) -> Menu:
    choices = [
        Choice(_fight(condition, say), choosing(view, current, condition))
        for condition in (*by_fighters(view), *by_kobayakawa(view, current))
    ]
    if current.watch is not None:
        choices.insert(0, Choice(say("Don't ask if the Kobayakawa changes."), choose("ask")))
    elif str(current) and _others_may_replace(view):
        asking = choose(f"ask {_replacements(view)}")
        choices.insert(0, Choice(say("Ask me if the Kobayakawa changes."), asking))
    return Menu(say("Fight only if…"), choices)


def by_kobayakawa(view: View, current: Plan) -> list[Plan]:
    """List the conditions on the final Kobayakawa that could still turn out either way."""
    if current.drawing is Drawing.REPLACE:
        finals = view.unseen
    else:
        finals = sorted([view.board.kobayakawa, *view.unseen]) if _others_may_replace(view) else []
    return [
        *(Plan(None, Fighting.KOBAYAKAWA_AT_LEAST, card) for card in finals[1:]),
        *(Plan(None, Fighting.KOBAYAKAWA_AT_MOST, card) for card in finals[:-1]),
    ]


def by_fighters(view: View) -> list[Plan]:
    fighting, to_come = len(view.board.fighters), view.board.yet_to_declare.index(view.me)
    return [Plan(None, Fighting.RIVALS_AT_MOST, fighting + more) for more in range(to_come)]


def _others_may_replace(view: View) -> bool:
    return any(seat != view.seat for seat in view.board.yet_to_draw)


def _replacements(view: View) -> int:
    return len(view.board.replaced)


def _fight(made: Plan, say: Language) -> str:
    assert made.fighting is not None
    if made.fighting is Fighting.RIVALS_AT_MOST and not made.number:
        return say("Fight if nobody fought before me.")
    return say(_FIGHTS[made.fighting], number=made.number)
