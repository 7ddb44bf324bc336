"""Calling the stand-in, and going on without someone who is away."""

from bot.tables import presence, waiting
from data.delivery import Ping, Reason
from data.records import Leaving, Mover
from engines.catalog import GAMES
from tests.support.sitting import CLEO, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def go_on_without_the_awaited(sitting, days):
    traveller, other = sitting.awaited, sitting.other
    sitting.away(traveller, days)
    sitting.do(waiting.vote_for_stand_in, other.id, len(sitting.table.moves), asleep=True)
    return traveller, other


def test_one_opponent_cannot_call_the_stand_in(game):
    sitting = Sitting.started(game)
    sitting.wait(hours=7)
    assert not waiting.can_call_stand_in(sitting.table)
    assert "takes two votes" in sitting.refusal(
        waiting.vote_for_stand_in, sitting.other.id, len(sitting.table.moves), asleep=False
    )


def test_an_agreed_stand_in_stops_when_the_traveller_is_back():
    sitting = Sitting.started(DUEL, points=6)
    traveller, _ = go_on_without_the_awaited(sitting, days=1)
    assert sitting.movers == [Mover.EXCUSED]
    sitting.away(traveller, 0)
    sitting.pings.clear()
    sitting.turn()
    assert (sitting.awaited, sitting.pings) == (traveller, [Ping(traveller.id, Reason.TURN)])


def test_an_agreed_stand_in_does_not_pass_to_the_seats_next_holder():
    sitting = Sitting.started(KOBAYAKAWA, rounds=7)
    seat = sitting.table.to_move
    traveller, _ = go_on_without_the_awaited(sitting, days=5)
    sitting.do(presence.resign, traveller.id, Leaving.RESIGNED)
    sitting.do(presence.take_over, CLEO, seat)
    sitting.turn()
    assert sitting.awaited is CLEO


def test_any_button_resumes_a_table_where_stand_ins_play_for_everyone():
    sitting = Sitting.started(DUEL, points=6)
    traveller, other = go_on_without_the_awaited(sitting, days=5)
    sitting.do(lambda table: table.with_seat(table.seat_of(other.id), missed=2))
    assert "Paused" in sitting.shown
    sitting.press(traveller)
    assert sitting.awaited is traveller
