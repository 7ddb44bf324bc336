from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.tournaments import scoring, steps
from data.records import Pace, Status
from data.tournament_records import Entrant, Fixture, Stage, Tournament


def league(*fixtures, people=4):
    entrants = tuple(Entrant(n + 1, f"P{n}") for n in range(people))
    return Tournament(
        id=1,
        guild_id=1,
        channel_id=1,
        organiser=1,
        name="Cup",
        game_id="elements",
        options={},
        pace=Pace.DAY,
        games_each=2,
        closes_at=0,
        stage=Stage.RUNNING,
        entrants=entrants,
        fixtures=fixtures,
    )


@pytest.mark.parametrize(
    ("status", "places", "forfeited", "points", "winners"),
    [
        (Status.FINISHED, (1, 2, 3, 4), (), (6, 4, 2, 0), (0,)),
        (Status.FINISHED, (1, 1, 1, 4), (), (4, 4, 4, 0), (0, 1, 2)),
        (Status.FINISHED, (1, 3, 2, 4), (0,), (0, 4, 6, 2), (2,)),
        (Status.FINISHED, (1, 2, 3, 4), (0, 1, 2, 3), (0, 0, 0, 0), ()),
        (Status.CLOSED, (), (), (3, 3, 3, 3), ()),
        (Status.CLOSED, (), (3,), (4, 4, 4, 0), ()),
    ],
)
def test_points_go_by_place(status, places, forfeited, points, winners):
    table = SimpleNamespace(status=status, view=lambda _: SimpleNamespace(places=places))
    with patch.object(scoring, "_forfeited", return_value=forfeited):
        assert scoring.scored(Fixture((0, 1, 2, 3)), table) == Fixture(
            (0, 1, 2, 3), points, winners
        )


def ranks(tournament):
    return [(standing.rank, standing.entrant) for standing in scoring.standings(tournament)]


def test_wins_break_a_tie_and_then_the_opponents_points():
    won, drawn = ((2, 0), (0,)), ((1, 1), ())
    by_wins = league(Fixture((0, 1), *drawn), Fixture((0, 2), *drawn), Fixture((3, None), *won))
    assert ranks(by_wins) == [(1, 3), (2, 0), (3, 1), (3, 2)]
    by_opponents = league(Fixture((0, 1), *won), Fixture((2, 3), *won), Fixture((3, 1), *won))
    assert ranks(by_opponents) == [(1, 2), (1, 3), (3, 0), (4, 1)]


def test_whoever_is_out_cannot_be_champion_and_a_game_is_counted_once():
    running = steps.withdraw(league(Fixture((0, 1), (2, 0), (0,)), Fixture((1, None))), 1)
    over = steps.counted(running, 1, None)
    assert (over.stage, over.champions) == (Stage.FINISHED, (1,))
    assert steps.counted(running, 0, None) == running
