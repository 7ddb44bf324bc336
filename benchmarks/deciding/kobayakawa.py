"""A whole round in one visit."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb
from random import Random

from bot.gamekit.controls import choose, commit
from bot.messages.actions import Action
from cogs.kobayakawa.planning import by_fighters, by_kobayakawa
from engines.kobayakawa.computer import gain_by_drawing, gain_by_fighting, worth
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View

_REPLACING = 0.2  # how often the normal computer replaces the Kobayakawa


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """The normal computer's own measures, averaged over what may happen before they are due."""
    view, chosen = look(), Plan()
    board, card, players = view.board, next(iter(view.hand), 0), len(view.board.order)
    if view.seat not in board.yet_to_declare:
        return
    if view.draw_is_open:
        before = board.yet_to_draw.index(view.me)

        def on_average(measure: Callable[..., float], held: int) -> float:
            return sum(
                chance * measure(held, then, [c for c in view.unseen if c != then], players)
                for then, chance in _kobayakawas(view, (1 - _REPLACING) ** before).items()
            )

        if not view.committed and on_average(gain_by_drawing, card) >= 0:
            yield commit("draw")
            view = look()
        card = max(view.hand, key=partial(on_average, worth))
        keeping = Drawing.KEEP_HIGHER if card == max(view.hand) else Drawing.KEEP_LOWER
        chosen = Plan(keeping if view.committed else Drawing.REPLACE)
        yield choose(chosen)
    yield choose(_best_fight(view, chosen, card))


def _kobayakawas(view: View, stays: float) -> dict[int, float]:
    """The chance of each, given the chance that the present one stays."""
    others = dict.fromkeys(view.unseen if stays < 1 else (), (1 - stays) / len(view.unseen))
    return others | {view.board.kobayakawa: stays}


def _best_fight(view: View, chosen: Plan, card: int) -> Plan:
    """Of the conditions on offer, if each rival is as likely to fight as to pass."""
    board, before = view.board, view.board.yet_to_declare.index(view.me)
    rivals = sum(seat != view.seat for seat in board.yet_to_draw)
    stays = 0 if chosen.drawing is Drawing.REPLACE else (1 - _REPLACING) ** rivals
    gains = {}
    for final, chance in _kobayakawas(view, stays).items():
        unseen = [other for other in view.unseen if other != final]
        for more in range(before + 1):
            fighters = len(board.fighters) + more
            gain = gain_by_fighting(card, final, unseen, fighters, len(board.after(view.me)))
            gains[final, fighters] = chance * comb(before, more) * gain
    plain = [Plan(None, fighting) for fighting in (Fighting.NEVER, Fighting.ALWAYS)]
    return max(
        [*plain, *by_fighters(view), *by_kobayakawa(view, chosen)],
        key=lambda plan: sum(gain for case, gain in gains.items() if plan.fights(card, *case)),
    )
