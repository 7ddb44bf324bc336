"""The conditions that a fight chosen ahead can have, and a plan in words."""

from statistics import fmean

from bot.gamekit.scene import Scene
from bot.messages.blocks import sentences
from bot.messages.language import Language
from engines.kobayakawa.moves import CARDS
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_MIDDLE = 8
_LEAST_RISK = 1 / 4  # that a new Kobayakawa fails a condition, for that to be worth offering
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


def describe(scene: Scene[View], current: Plan) -> str:
    view, say = scene.view, scene.say
    steps = []
    if current.drawing and len(view.hand) == 2:
        steps.append(say("Keep {card}.", card=kept_card(view, current)))
    elif current.drawing:
        steps.append(say(_DRAWINGS[current.drawing]))
    if current.fighting is Fighting.RIVALS_AT_MOST and not current.number:
        steps.append(say("Fight if nobody fought before me."))
    elif current.fighting:
        steps.append(say(_FIGHTS[current.fighting], number=current.number))
    if current.fighting not in (None, Fighting.ALWAYS, Fighting.NEVER):
        steps.append(say("Otherwise pass."))
    if current.watch is not None:
        steps.append(say("Ask me if someone changes the Kobayakawa."))
    return sentences(*steps)


def kept_card(view: View, current: Plan) -> int:
    return min(view.hand) if current.drawing is Drawing.KEEP_LOWER else max(view.hand)


def includes(current: Plan, choice: Plan) -> bool:
    if choice.drawing:
        return choice.drawing is current.drawing
    return (choice.fighting, choice.number) == (current.fighting, current.number)


def conditions(view: View, current: Plan) -> list[Plan]:
    """List up to five conditions for a fight, each of which may well turn out either way."""
    board = view.board
    fighting, before = len(board.fighters), board.yet_to_declare.index(view.me)
    found = [Plan(None, Fighting.RIVALS_AT_MOST, fighting + more) for more in range(min(before, 2))]
    if current.drawing is Drawing.REPLACE:
        finals, high, low = view.unseen, _MIDDLE, _MIDDLE - 1
    elif _others_may_replace(view):
        finals, high, low = [board.kobayakawa, *view.unseen], board.kobayakawa, board.kobayakawa
    else:
        return found
    unbeatable = max(CARDS) + 1 - kept_card(view, current)  # as the lowest card
    tests = [Plan(None, Fighting.KOBAYAKAWA_AT_LEAST, card) for card in sorted({high, unbeatable})]
    tests.append(Plan(None, Fighting.KOBAYAKAWA_AT_MOST, low))
    risks = {test: fmean(not test.fights(0, final, 0) for final in finals) for test in tests}
    return found + [test for test in tests if _LEAST_RISK <= risks[test] < 1]


def condition_label(condition: Plan, say: Language) -> str:
    number = condition.number
    match condition.fighting:
        case Fighting.KOBAYAKAWA_AT_LEAST:
            return say("If Kobayakawa is {number} or more", number=number)
        case Fighting.KOBAYAKAWA_AT_MOST:
            return say("If Kobayakawa is {number} or less", number=number)
    if number:
        return say("If at most {number} fought first", number=number)
    return say("If nobody fought first")


def _others_may_replace(view: View) -> bool:
    return any(seat != view.seat for seat in view.board.yet_to_draw)
