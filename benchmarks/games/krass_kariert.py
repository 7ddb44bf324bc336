"""Krass Kariert's planner, opponents and trial sizes. The planner chooses for the coming trick."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from benchmarks.games import Calibration, Friends, Profile, Strength
from bot.gamekit.controls import choose
from bot.messages.actions import Action
from cogs.krass_kariert import choices, drafts
from engines.contract import AnyGame
from engines.krass_kariert.cards import strength
from engines.krass_kariert.computer import cost, play_cost
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.plan import MOST_PLAYS, Lead, Plan
from engines.krass_kariert.view import View


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """Ever stronger plays, for as long as they are better for the hand than a reserve is."""
    view = look()
    plan, highest = Plan(view.coming_trick), (0, 0)
    reserves = [move for move in view.choices() if isinstance(move, Reserve)]
    moves: list[Move] = [*choices.distinct(view.hand, drafts.plays(view)), *reserves]
    for move in sorted(moves, key=partial(cost, view)):  # an X at its strongest first
        if isinstance(move, Reserve):
            yield choose(Plan(plan.trick, reserve=move))
            break
        assert isinstance(move, Play)
        if (power := strength(move.numbers) or (9, 0)) > highest and len(plan.plays) < MOST_PLAYS:
            plan, highest = replace(plan, plays=(*plan.plays, move)), power
            yield choose(Plan(plan.trick, (move,)))

    def lead_cost(lead: Lead) -> float:
        """After the strongest of its plays, which is the likeliest to win."""
        gone = set(lead.places)
        if lead.trick > view.coming_trick:
            if lead.after(plan.plays[-1]) is None:
                return 1000
            gone |= set(range(plan.plays[-1].start, plan.plays[-1].end))
        return play_cost(tuple(c for n, c in enumerate(view.hand) if n not in gone), lead.numbers)

    if lead := min(plan.possible_leads(view), key=lead_cost, default=None):
        yield choose(Plan(plan.trick, lead=lead))


def _by_strength(game: AnyGame, view: Any, rng: Random, pick: Any) -> Any:
    plays = [m for m in view.legal_moves() if isinstance(m, Play) and strength(m.numbers)]
    return (
        pick(plays, key=lambda play: strength(play.numbers))
        if plays
        else game.computer_move(view, rng)
    )


def plays_strongest(game: AnyGame, view: Any, rng: Random) -> Any:
    return _by_strength(game, view, rng, max)


def plays_weakest(game: AnyGame, view: Any, rng: Random) -> Any:
    return _by_strength(game, view, rng, min)


def spends_reserves(game: AnyGame, view: Any, rng: Random) -> Any:
    """It sits out the first tricks, to build up its hand."""
    reserves = [m for m in view.legal_moves() if isinstance(m, Reserve)]
    return min(reserves or view.legal_moves(), key=lambda move: cost(view, move))


PROFILE = Profile(
    planner=taps,
    opponents={"reckless": plays_strongest, "timid": plays_weakest, "sly": spends_reserves},
    trial_options={"lives": 0},
    strength=Strength(
        effort=0.35, quick_games=900, hard_games=240, style_games=120, ismcts_games=90
    ),
    calibration=Calibration(effort=0.1, games=500),
    friends=[
        Friends(
            "Krass Kariert, one round", people=4, options={"lives": 0}, games=100, target_hours=9
        ),
        Friends("Krass Kariert, 1 life", people=4, options={"lives": 1}, games=60, target_hours=48),
        Friends("Krass Kariert, 3 lives", people=4, options={}, games=30, target_hours=60),
    ],
    planning_games=400,
    duration_games=20,
    target_moves_per_second=17_000,
)
