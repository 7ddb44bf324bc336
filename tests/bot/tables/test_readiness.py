"""Lobbies that start by themselves."""

import pytest

from bot.tables import lobby
from data.delivery import Ping, Reason
from data.records import Status
from engines.catalog import GAMES
from tests.support.sitting import AIKO, BEN, CLEO, PEOPLE, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]
READY = Ping(AIKO.id, Reason.READY)


def test_a_lobby_starts_once_it_has_been_full_for_ten_minutes_and_calls_its_host_once(game):
    sitting = Sitting(game, game.player_counts[-1])
    sitting.wait(minutes=9)
    sitting.do(lobby.leave, PEOPLE[1].id)
    sitting.wait(minutes=9)
    sitting.do(lobby.join, PEOPLE[1])
    sitting.wait(minutes=9)
    assert (sitting.table.status, sitting.pings) == (Status.LOBBY, [READY])
    assert "starts by itself" in sitting.shown
    sitting.wait(minutes=1)
    assert sitting.table.status is Status.PLAYING


def test_a_lobby_with_spare_seats_starts_exactly_ten_minutes_after_its_last_guest_joins():
    sitting = Sitting.inviting(KOBAYAKAWA, BEN, CLEO)
    for guest in (BEN, CLEO):
        sitting.wait(minutes=30)
        sitting.do(lobby.join, guest)
    sitting.wait(minutes=9.9)
    assert sitting.table.status is Status.LOBBY
    sitting.wait(minutes=0.1)
    assert sitting.table.status is Status.PLAYING


def test_a_computer_gives_up_a_guests_seat_and_the_game_waits_for_them():
    sitting = Sitting.inviting(DUEL, BEN, computers=1)
    sitting.wait(hours=23, minutes=55)
    sitting.do(lobby.join, BEN)
    sitting.wait(minutes=10)
    assert (sitting.table.status, sitting.table.computers) == (Status.PLAYING, 0)


@pytest.mark.parametrize(("filler", "pings"), [(AIKO, []), (BEN, [READY])])
def test_the_host_is_called_unless_they_filled_the_table_themselves(filler, pings):
    sitting = Sitting(KOBAYAKAWA, 2, computers=3)
    sitting.do(lobby.add_computer, filler.id, 3)
    assert sitting.pings == pings


def test_a_change_of_pace_begins_the_ten_minutes_again():
    sitting = Sitting(DUEL, 2)
    sitting.wait(minutes=9)
    sitting.do(lobby.set_option, AIKO.id, "pace", "slow")
    sitting.wait(minutes=9)
    assert sitting.table.status is Status.LOBBY
    sitting.wait(minutes=1)
    assert sitting.table.status is Status.PLAYING
