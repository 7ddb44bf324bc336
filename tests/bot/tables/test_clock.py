"""Reminders, stand-ins and pauses. The sitting begins at midnight UTC."""

import pytest

from data.delivery import Ping, Reason
from data.records import Mover, Pace
from engines.catalog import GAMES
from tests.support.games import random_game
from tests.support.sitting import AIKO, MIDNIGHT, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


@pytest.mark.parametrize(
    ("pace", "reminder", "limit"),
    [(Pace.LIVE, 2, 3), (Pace.DAY, 360, 720), (Pace.SLOW, 1440, 4320)],
)
def test_each_pace_reminds_once_and_then_the_stand_in_plays(pace, reminder, limit):
    sitting = Sitting.started(DUEL, pace=pace)
    late, pings = sitting.awaited, list(sitting.pings)
    assert f"<t:{MIDNIGHT + limit * 60}:R>" in sitting.shown
    sitting.wait(minutes=reminder - 1)
    assert sitting.pings == pings
    sitting.wait(minutes=1)
    pings.append(Ping(late.id, Reason.REMINDER))
    sitting.wait(minutes=limit - reminder - 1)
    assert (sitting.pings, sitting.movers) == (pings, [])
    sitting.wait(minutes=1)
    assert sitting.movers == [Mover.STAND_IN]
    assert "A stand-in played" in sitting.shown
    pings += Ping(late.id, Reason.STOOD_IN), Ping(sitting.awaited.id, Reason.TURN)
    assert sitting.pings == pings


def phases(game):
    """A position for each kind of decision that the game has."""
    found = {}
    for number in range(30):
        for state, move in random_game(game, 3 if 3 in game.player_counts else 2, number):
            if move is not None:
                kinds = frozenset(str(m).split()[0] for m in list(state.legal_moves())[-2:])
                found.setdefault((kinds, state.mid_turn), state)
    return list(found.values())


def test_a_timeout_in_every_phase_plays_just_that_turn(game):
    states = phases(game)
    assert len(states) >= 3
    for state in states:
        sitting = Sitting.dealt(game, state, pace=Pace.LIVE)
        sitting.wait(minutes=3)
        moves = sitting.table.moves
        assert {(move.seat, move.mover) for move in moves} == {(state.to_move, Mover.STAND_IN)}
        for number, move in enumerate(moves, 1):
            state = state.play(game.parse_move(move.notation))  # noqa: PLW2901
            assert state.mid_turn == (number < len(moves))


def test_a_move_of_ones_own_forgives_a_miss():
    sitting = Sitting.started(DUEL, pace=Pace.LIVE, points=6)
    late = sitting.table.to_move
    sitting.wait(minutes=3)
    sitting.turn()
    assert sitting.table.seats[late].missed == 1
    sitting.turn()
    assert sitting.table.seats[late].missed == 0
    assert "stand-in played" not in sitting.shown


def test_a_table_whose_people_are_all_away_pauses_until_one_presses_a_button(game):
    sitting = Sitting.started(game, 2, pace=Pace.LIVE, **game.full_options({}))
    sitting.wait(minutes=12)
    made = sitting.movers
    assert "Paused" in sitting.shown
    sitting.wait(hours=24)
    assert sitting.movers == made
    sitting.press(AIKO)
    assert "Paused" not in sitting.shown
    assert sitting.awaited is AIKO


@pytest.mark.parametrize(("pace", "pinged"), [(Pace.LIVE, True), (Pace.DAY, False)])
def test_only_live_games_ignore_quiet_hours(pace, pinged):
    sitting = Sitting.started(DUEL, pace=pace)
    sitting.quiet(sleeper := sitting.other, 22, 7)
    sitting.pings.clear()
    sitting.turn()
    assert (Ping(sleeper.id, Reason.TURN) in sitting.pings) == pinged


def test_dropping_quiet_hours_never_shortens_the_turn():
    sitting = Sitting.started(DUEL)
    sitting.quiet(sitting.awaited, 0, 10)
    sitting.wait(hours=13)
    sitting.quiet(sitting.awaited, 0, 0)
    assert (sitting.movers, sitting.table.clock.deadline) == ([], MIDNIGHT + 22 * 3600)


def test_moving_ones_quiet_hours_on_and_on_holds_a_turn_for_only_a_day():
    sitting = Sitting.started(DUEL)
    sitting.quiet(sleeper := sitting.other, 0, 11)
    sitting.pings.clear()
    sitting.turn()
    for hours in ((10, 21), (20, 7)):
        sitting.wait(hours=10)
        sitting.quiet(sleeper, *hours)
    sitting.wait(hours=3, minutes=59)
    assert sleeper.id not in [ping.person for ping in sitting.pings]
    sitting.wait(minutes=1)
    assert sitting.pings[-1] == Ping(sleeper.id, Reason.TURN)


def test_the_steps_of_one_turn_share_one_deadline():
    sitting = Sitting.started(KOBAYAKAWA)
    sitting.wait(hours=1)
    sitting.play("draw")
    assert sitting.table.clock.deadline == MIDNIGHT + 12 * 3600
