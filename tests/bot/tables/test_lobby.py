"""Who may sit down, and who may start."""

import pytest

from bot.tables import lobby, presence
from data.records import Ending, Status
from engines.catalog import GAMES
from tests.support.sitting import AIKO, BEN, CLEO, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def names(sitting):
    return [seat.name for seat in sitting.table.seats]


def test_start_needs_enough_players_and_a_seat():
    sitting = Sitting(KOBAYAKAWA, 2, computers=0)
    assert "needs 3 players and has 2" in sitting.refusal(lobby.start, BEN.id)
    sitting.do(lobby.add_computer, BEN.id, 0)
    assert "Join first" in sitting.refusal(lobby.start, CLEO.id)
    assert sitting.do(lobby.start, BEN.id).status is Status.PLAYING


def test_nobody_sits_twice_or_at_a_full_table():
    sitting = Sitting(KOBAYAKAWA, 1, computers=5)
    assert "already have a seat" in sitting.refusal(lobby.join, AIKO)
    assert "full" in sitting.refusal(lobby.join, BEN)
    assert "full" in sitting.refusal(lobby.add_computer, AIKO.id, 5)
    sitting.do(lobby.remove_computer, AIKO.id, 5)
    sitting.do(lobby.join, BEN)
    assert names(sitting) == ["Aiko", "Crane", "Pine", "Wave", "Plum", "Ben"]


def test_the_next_person_is_host_when_the_host_leaves():
    sitting = Sitting(KOBAYAKAWA, 2)
    sitting.do(lobby.leave, AIKO.id)
    assert "**Ben** · host" in sitting.shown
    sitting.do(lobby.leave, BEN.id)
    assert "Everyone has left" in sitting.shown


def test_only_the_host_removes_people_or_cancels():
    sitting = Sitting(KOBAYAKAWA, 3)
    assert "Only the host" in sitting.refusal(lobby.remove, BEN.id, CLEO.id)
    assert "Only the host" in sitting.refusal(lobby.cancel, BEN.id, moderator=False)
    sitting.do(lobby.remove, AIKO.id, CLEO.id)
    assert names(sitting) == ["Aiko", "Ben"]
    assert sitting.do(lobby.cancel, AIKO.id, moderator=False).ending is Ending.CANCELLED


def test_the_table_ends_when_the_last_person_resigns():
    sitting = Sitting.started(KOBAYAKAWA, 2)
    assert sitting.do(presence.resign, BEN.id).status is Status.PLAYING
    made = sitting.table.moves
    table = sitting.do(presence.resign, AIKO.id)
    assert (table.status, table.ending) == (Status.CLOSED, Ending.DESERTED)
    assert (table.moves, table.due_at) == (made, None)
    assert "Everyone has left" in sitting.shown


@pytest.mark.parametrize("release", [(lobby.leave, BEN.id), (lobby.remove, AIKO.id, BEN.id)])
def test_a_guests_seat_is_reserved_until_they_decline_or_the_host_lets_it_go(release):
    sitting = Sitting.inviting(DUEL, BEN)
    assert "reserved for guests" in sitting.refusal(lobby.join, CLEO)
    sitting.do(*release)
    assert sitting.do(lobby.join, CLEO).people == [AIKO.id, CLEO.id]


def test_a_stranger_in_a_spare_seat_cannot_shut_a_guest_out():
    sitting = Sitting.inviting(KOBAYAKAWA, BEN, computers=3)
    sitting.do(lobby.join, CLEO)
    assert "Guests are still expected" in sitting.refusal(lobby.start, CLEO.id)
    assert "Guests are still expected" in sitting.refusal(lobby.add_computer, CLEO.id, 3)
    assert sitting.do(lobby.start, AIKO.id).status is Status.PLAYING
