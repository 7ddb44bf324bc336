from itertools import islice
from statistics import fmean

import pytest

from benchmarks import club, friends, taps
from benchmarks.games import profile_of
from benchmarks.routes import route
from bot.gamekit import controls
from tests.support.screens import without_drawing
from tests.support.sitting import Sitting


async def test_the_benchmarks_friends_finish_sooner_when_they_decide_ahead(game):
    if profile_of(game.id).planner is None:
        pytest.skip("the game has no planner in benchmarks/games/")
    people, short = min(4, game.player_counts[-1]), {game.length.name: game.length.values[0]}
    ahead, waiting = [
        await friends.play(friends.Group(game.id, people, short, decide_ahead), seed=1)
        for decide_ahead in (True, False)
    ]
    assert ahead.hours < waiting.hours


@without_drawing()
def test_the_planners_find_every_choice_on_their_screens(game):
    if (planner := profile_of(game.id).planner) is None:
        pytest.skip("the game has no planner in benchmarks/games/")
    sitting, found = Sitting.started(game, min(4, game.player_counts[-1])), 0
    while sitting.table.is_open:
        seat = sitting.rng.randrange(len(sitting.table.seats))
        if seat != sitting.table.to_move and not sitting.table.seats[seat].plan:
            for action in planner(lambda seat=seat: sitting.table.view(seat), sitting.rng):
                found += bool(route(sitting.table, seat, f" {action.detail}", action.__eq__))
                sitting.do(controls.applied, seat + 1, len(sitting.table.moves), action)
        sitting.move(
            lambda _: game.computer_move(sitting.table.view(sitting.table.to_move), sitting.rng)
        )
    assert found > 3


@pytest.mark.parametrize(
    ("game", "most"),
    [("kobayakawa", 1.5), ("elements", 1.3), ("krass-kariert", 1.8), ("gunkimono", 6.5)],
    indirect=["game"],
)
@without_drawing()
def test_a_turn_takes_few_taps(game, most):
    counts = [len(pressed) for _, pressed in islice(taps.turns(game.id, 0), 40)]
    assert 1 < fmean(counts) <= most


async def test_the_benchmarks_club_gets_games_and_counts_the_regulars_waits():
    month = await club.month(seed=0, days=1)
    assert (min(month.waits) < 0.2 < max(month.waits), month.expired_with_company) == (True, 0)
