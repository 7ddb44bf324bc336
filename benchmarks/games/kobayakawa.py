"""Kobayakawa's planner, opponents and trial sizes. The planner decides a whole round at once."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb
from random import Random
from typing import Any

from benchmarks.games import Calibration, Friends, Profile, Strength
from bot.gamekit.controls import choose, commit
from bot.messages.actions import Action
from cogs.kobayakawa.planning import conditions
from engines.contract import AnyGame
from engines.kobayakawa.computer import gain_by_drawing, gain_by_fighting, worth
from engines.kobayakawa.moves import Call
from engines.kobayakawa.odds import win_chance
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
        [*plain, *conditions(view, chosen)],
        key=lambda plan: sum(gain for case, gain in gains.items() if plan.fights(card, *case)),
    )


def always_fights(game: AnyGame, view: Any, rng: Random) -> Any:
    moves = view.legal_moves()
    return Call.FIGHT if Call.FIGHT in moves else rng.choice(moves)


def _fighting(game: AnyGame, view: Any, rng: Random, below: float, above: float) -> Any:
    """It fights with a card whose chance against one other is outside those bounds."""
    if Call.FIGHT not in view.legal_moves():
        return game.computer_move(view, rng)
    chance = win_chance(view.hand[0], view.board.kobayakawa, view.unseen, 1)
    return Call.PASS if below <= chance < above else Call.FIGHT


def fights_when_sure(game: AnyGame, view: Any, rng: Random) -> Any:
    return _fighting(game, view, rng, 0, 0.8)


def bluffs(game: AnyGame, view: Any, rng: Random) -> Any:
    """With any card while nobody fights, and otherwise only with a good one."""
    return _fighting(game, view, rng, 0 if view.board.fighters else 1, 0.7)


PROFILE = Profile(
    planner=taps,
    kind_of_turn=lambda view, _: f"{view.board.phase.name.lower()} phase",
    opponents={"reckless": always_fights, "timid": fights_when_sure, "sly": bluffs},
    strength=Strength(
        effort=0.1, quick_games=900, hard_games=180, style_games=180, ismcts_games=90
    ),
    calibration=Calibration(effort=0.1, games=300),
    friends=[Friends("Kobayakawa", people=4, options={}, games=100, target_hours=10)],
    planning_games=4000,
    duration_games=60,
    target_moves_per_second=50_000,
)
