"""What `/away` does to a clock."""

import pytest

from bot.errors import Refusal
from bot.tables.hours import DAY, HOUR
from bot.tables.vacations import days_left, with_vacation
from data.records import Mover, Pace, Preferences
from engines.catalog import GAMES
from tests.support.sitting import Sitting

DUEL = GAMES["elements"]


def test_a_vacation_stops_a_running_clock_and_the_turn_begins_afresh_after_it(game):
    sitting = Sitting.started(game)
    sitting.wait(hours=1)
    made, traveller = sitting.movers, sitting.awaited
    sitting.pings.clear()
    sitting.away(traveller, 5)
    assert f"is away until <t:{sitting.now + 5 * DAY}:f>" in sitting.shown
    sitting.wait(hours=5 * 24)
    assert [ping.person for ping in sitting.pings] == [traveller.id]
    assert "is away" not in sitting.shown
    sitting.wait(hours=11, minutes=59)
    assert sitting.movers == made
    sitting.wait(minutes=1)
    assert Mover.STAND_IN in sitting.movers


def test_coming_back_early_restarts_a_clock_where_it_stopped():
    sitting = Sitting.started(DUEL)
    sitting.wait(hours=2)
    sitting.away(sitting.awaited, 21)
    sitting.wait(hours=30)
    sitting.away(sitting.awaited, 0)
    assert f"<t:{sitting.now + 10 * HOUR}:R>" in sitting.shown


def test_a_vacation_stops_nothing_at_live_pace():
    sitting = Sitting.started(DUEL, pace=Pace.LIVE)
    sitting.away(sitting.awaited, 3)
    sitting.wait(minutes=3)
    assert (sitting.movers, "away until" in sitting.shown) == ([Mover.STAND_IN], False)


def test_a_vacation_after_two_missed_turns_makes_the_table_wait_and_excuses_nothing():
    sitting = Sitting.started(DUEL, points=6)
    traveller = sitting.other
    sitting.do(lambda table: table.with_seat(table.seat_of(traveller.id), missed=2))
    sitting.away(traveller, 2)
    sitting.turn()
    assert (sitting.awaited, sitting.movers) == (traveller, [Mover.PERSON])


def test_thirty_days_in_any_year_and_unused_days_come_back():
    taken = Preferences(vacations=((0, 21 * DAY), (100 * DAY, 109 * DAY)))
    assert [days_left(taken, day * DAY) for day in (104, 200, 364, 365, 500)] == [5, 0, 0, 21, 21]
    assert with_vacation(taken, 104 * DAY, 0) == ((0, 21 * DAY), (100 * DAY, 104 * DAY))
    with pytest.raises(Refusal, match="30 days a year"):
        with_vacation(taken, 200 * DAY, 1)
