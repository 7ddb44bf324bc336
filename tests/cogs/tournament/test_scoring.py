import pytest

from cogs.tournament import scoring, steps
from data.records import Leaving, Outcome, Pace
from data.tournaments import Entrant, Fixture, Stage, Tournament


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
    ("places", "left", "points", "winners"),
    [
        ((1, 2, 3, 4), (), (6, 4, 2, 0), (0,)),
        ((1, 1, 1, 4), (), (4, 4, 4, 0), (0, 1, 2)),
        ((4, 2, 1, 3), (0, 3), (0, 4, 6, 0), (2,)),
        ((1, 1, 1, 1), (0, 1, 2, 3), (0, 0, 0, 0), ()),
        ((1, 2, 3, None), (3,), (6, 4, 2, None), (0,)),
        ((1, None, 2, None), (2, 3), (5, 5, 0, None), (0, 1)),
        ((), (), (None,) * 4, ()),
    ],
)
def test_points_go_by_the_result(places, left, points, winners):
    result = [
        Outcome(seat + 1, "", seat, place, Leaving.RESIGNED if seat in left else None)
        for seat, place in enumerate(places)
    ]
    seats = 0, 1, 2, 3
    assert scoring.scored(Fixture(seats), result) == Fixture(seats, points, winners)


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
    over = steps.counted(running, 1, [Outcome(2, "P1", 0, 1), Outcome(None, "Crane", 1, 2)])
    assert (over.stage, over.champions) == (Stage.FINISHED, (1,))
    assert steps.counted(running, 0, []) == running
