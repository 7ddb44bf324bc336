"""Lobbies that start by themselves."""

from dataclasses import replace

import pytest

from bot.tables import lobby
from data.delivery import Ping, Reason
from data.records import Blocked, Pace, Status
from engines.catalog import GAMES
from tests.support.sitting import AIKO, BEN, CLEO, MIDNIGHT, PEOPLE, Sitting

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


def test_when_its_time_is_up_a_lobby_of_two_starts_with_the_fewest_computers(game):
    sitting = Sitting.inviting(game, BEN, CLEO)
    sitting.do(lobby.set_level, AIKO.id, "hard")
    sitting.do(lobby.join, BEN)
    if sitting.table.ready_since is None:
        assert f"starts by itself <t:{MIDNIGHT + 86400}:R>" in sitting.shown
        assert ("Computers then take" in sitting.shown) == (game.player_counts[0] > 2)
        sitting.wait(hours=23, minutes=59)
        assert sitting.table.status is Status.LOBBY
        assert "will soon start by itself" in sitting.notifications()[0]
    sitting.wait(minutes=10)
    computers = [seat.level for seat in sitting.table.seats if seat.person is None]
    assert sitting.table.status is Status.PLAYING
    assert computers == ["hard"] * (game.player_counts[0] - 2)


def test_it_starts_at_the_slowest_pace_that_anyone_agreed_to():
    sitting = Sitting(KOBAYAKAWA, 2, computers=0)
    sitting.do(lobby.set_option, AIKO.id, "pace", "live")
    assert "played at the slower pace" in sitting.shown
    sitting.wait(hours=24)
    assert (sitting.table.status, sitting.table.pace) == (Status.PLAYING, Pace.DAY)


@pytest.mark.parametrize(
    ("pace", "people", "days", "status"),
    [
        (Pace.LIVE, 2, 1, Status.CLOSED),
        (Pace.DAY, 1, 1, Status.CLOSED),
        (Pace.SLOW, 1, 7, Status.CLOSED),
        (Pace.SLOW, 2, 7, Status.PLAYING),
    ],
)
def test_a_live_or_lonely_lobby_lapses_and_a_slow_one_waits_a_week(pace, people, days, status):
    sitting = Sitting(KOBAYAKAWA, people, computers=0, pace=pace)
    sitting.wait(hours=24 * days, minutes=-1)
    assert sitting.table.status is Status.LOBBY
    sitting.wait(minutes=1)
    assert sitting.table.status is status


def test_a_lobby_that_cannot_be_posted_does_not_start():
    sitting = Sitting(KOBAYAKAWA, 3)
    sitting.do(replace, blocked=Blocked.FORBIDDEN)
    sitting.wait(hours=24)
    assert (sitting.table.status, sitting.table.state) == (Status.CLOSED, None)


def test_whoever_joins_at_the_last_moment_has_ten_minutes_notice():
    sitting = Sitting(KOBAYAKAWA, 1, computers=0)
    sitting.wait(hours=23, minutes=59)
    sitting.do(lobby.join, BEN)
    sitting.wait(minutes=9)
    assert f"starts by itself <t:{int(sitting.now) + 60}:R>" in sitting.shown
    sitting.wait(minutes=1)
    assert sitting.table.status is Status.PLAYING


def test_a_slow_lobby_that_is_made_faster_on_its_third_day_gets_a_whole_day():
    sitting = Sitting(KOBAYAKAWA, 1, computers=0, pace=Pace.SLOW)
    sitting.wait(hours=60)
    sitting.do(lobby.set_option, AIKO.id, "pace", "day")
    sitting.wait(hours=23)
    assert sitting.table.status is Status.LOBBY


def test_a_wish_for_a_faster_pace_leaves_with_its_host():
    sitting = Sitting(KOBAYAKAWA, 3)
    sitting.do(lobby.set_option, AIKO.id, "pace", "live")
    sitting.do(lobby.leave, AIKO.id)
    assert (sitting.table.pace, lobby.yet_to_agree(sitting.table)) == (Pace.DAY, [])


def test_a_guest_who_is_left_alone_with_the_computers_is_not_dealt_in():
    sitting = Sitting.inviting(KOBAYAKAWA, BEN, CLEO, computers=2)
    sitting.do(lobby.join, BEN)
    for person in (AIKO, CLEO):
        sitting.do(lobby.leave, person.id)
    sitting.wait(hours=1)
    assert sitting.table.status is Status.LOBBY


def test_a_guest_who_comes_and_goes_calls_the_host_once_and_others_are_still_expected():
    sitting = Sitting.inviting(KOBAYAKAWA, BEN, CLEO)
    for _ in range(3):
        sitting.do(lobby.leave, BEN.id)
        sitting.do(lobby.join, BEN)
    (word,) = sitting.notifications()
    assert ("Ben is not coming" in word, "Nobody has joined" in word) == (True, False)
