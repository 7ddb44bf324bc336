"""The conditions that a fight chosen ahead can have, and a plan in words."""

from dataclasses import replace

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View

_DRAWINGS = {
    Drawing.KEEP_HIGHER: "Draw, and keep the higher.",
    Drawing.KEEP_LOWER: "Draw, and keep the lower.",
    Drawing.REPLACE: "Replace.",
}
_FIGHTS = {
    Fighting.ALWAYS: "Fight",
    Fighting.NEVER: "Pass",
    Fighting.KOBAYAKAWA_AT_LEAST: "Fight if the Kobayakawa is at least {}",
    Fighting.KOBAYAKAWA_AT_MOST: "Fight if the Kobayakawa is at most {}",
    Fighting.RIVALS_AT_MOST: "Fight if at most {} fought before me",
    Fighting.CARD_AT_LEAST: "Fight if my card is at least {}",
    Fighting.CARD_AT_MOST: "Fight if my card is at most {}",
}


def describe(view: View, current: Plan) -> str:
    steps = []
    if current.drawing and len(view.hand) == 2:
        kept = kept_card(view, current)
        steps.append(f"Keep {kept}.")
    elif current.drawing:
        steps.append(_DRAWINGS[current.drawing])
    if current.fighting:
        steps.append(f"{_fight_label(current)}.")
    if current.fighting not in (None, Fighting.ALWAYS, Fighting.NEVER):
        steps.append("Otherwise pass.")
    if current.watch is not None:
        steps.append("Ask me if someone changes the Kobayakawa.")
    return " ".join(steps)


def kept_card(view: View, current: Plan) -> int:
    return min(view.hand) if current.drawing is Drawing.KEEP_LOWER else max(view.hand)


def has(current: Plan, choice: Plan) -> bool:
    return current.plus(replace(choice, watch=current.watch)) == current


def choosing(view: View, current: Plan, choice: Plan) -> Action:
    """Whoever chooses on this screen has seen its Kobayakawa, and is not asked about that one."""
    return choose(replace(choice, watch=None if current.watch is None else _seen(view)))


def conditions(view: View, current: Plan) -> Menu:
    choices = [
        Choice(_fight_label(condition), choosing(view, current, condition))
        for condition in (*by_fighters(view), *by_kobayakawa(view, current))
    ]
    if current.watch is not None:
        choices.insert(0, Choice("Don't ask if the Kobayakawa changes", choose("ask")))
    elif str(current) and _others_may_replace(view):
        choices.insert(0, Choice("Ask me if the Kobayakawa changes", choose(f"ask {_seen(view)}")))
    return Menu("Fight only if…", choices)


def by_kobayakawa(view: View, current: Plan) -> list[Plan]:
    """Only those that could come out either way."""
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


def _seen(view: View) -> int:
    return len(view.board.replaced)


def _fight_label(made: Plan) -> str:
    assert made.fighting is not None
    if made.fighting is Fighting.RIVALS_AT_MOST and not made.number:
        return "Fight if nobody fought before me"
    return _FIGHTS[made.fighting].format(made.number)
