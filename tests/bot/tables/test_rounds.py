"""Who is pinged, and when."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.games import profile_of
from bot.gamekit import controls
from bot.tables import lobby, waiting
from data.delivery import Ping, Reason
from data.records import Ending, Move, Mover, Pace, Status
from engines.catalog import GAMES
from tests.support import kobayakawa, krass_kariert
from tests.support.screens import without_drawing
from tests.support.sitting import AIKO, BEN, CLEO, DARIO, PEOPLE, Sitting

DUEL, KOBAYAKAWA, KARIERT = GAMES["elements"], GAMES["kobayakawa"], GAMES["krass-kariert"]


def pinged(sitting, reason, since=0):
    return [PEOPLE[person - 1] for person, why in sitting.pings[since:] if why is reason]


def decide_ahead(sitting, person, rng):
    seat = sitting.table.seat_of(person.id)
    for action in profile_of(sitting.table.game_id).planner(lambda: sitting.table.view(seat), rng):
        sitting.do(controls.applied, person.id, len(sitting.table.moves), action)


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.DAY])
def test_every_turn_that_waits_has_a_ping_of_its_own_whatever_came_before(game, pace):
    turns = 0
    for deal in range(6):
        rng, people = Random(deal), min(4, game.player_counts[-1])
        sitting = Sitting.started(game, people, pace=pace, deal=deal)
        while sitting.table.is_open:
            table, other = sitting.table, rng.choice(PEOPLE[:people])
            if sitting.awaited:
                began = max((n + 1 for n, m in enumerate(table.moves) if m.ends_turn), default=0)
                assert any(
                    Ping(table.awaited, Reason.TURN) in pings and len(then.moves) >= began
                    for then, pings in sitting.pinged_about
                )
                turns += 1
            seat = table.people_in_play.get(other.id)
            if not sitting.awaited or rng.random() < 0.1:
                sitting.press(other)
                sitting.wait(minutes=12 * 60 if pace is Pace.DAY else 3)
            elif seat not in (None, table.to_move) and not table.seats[seat].plan:
                decide_ahead(sitting, other, rng)
                if sitting.awaited:
                    sitting.move()
            else:
                sitting.move()
    assert turns > 30


def test_a_deal_pings_the_first_player_for_their_turn_and_the_others_to_decide_ahead(game):
    sitting = Sitting.started(game, people := min(4, game.player_counts[-1]))
    assert pinged(sitting, Reason.TURN) == [sitting.awaited]
    assert pinged(sitting, Reason.ROUND) == [p for p in PEOPLE[:people] if p is not sitting.awaited]


def test_at_live_pace_no_deal_pings(game):
    assert pinged(Sitting.started(game, pace=Pace.LIVE), Reason.ROUND) == []


@without_drawing()
def test_whom_a_lead_pings_depends_on_no_plan_that_is_yet_to_be_played():
    def pings_of_a_lead(sitting, planner):
        for seed in range(planner is not None and 9):
            if not sitting.table.seats[sitting.table.seat_of(planner.id)].plan:
                decide_ahead(sitting, planner, Random(seed))
        assert planner is None or sitting.table.seats[sitting.table.seat_of(planner.id)].plan
        before = len(sitting.pings)
        sitting.move(lambda moves: moves[0])
        return sitting.pings[before:]

    for has_played_one in (False, True):
        seen = []
        for planner in (None, CLEO, DARIO):
            sitting = Sitting.dealt(KARIERT, krass_kariert.position("2 9", "3 5", "6 1", "7 1"))
            if has_played_one:  # in an earlier round
                sitting.table = replace(
                    sitting.table, moves=(Move(2, "", Mover.PLAN),), round_start=1
                )
            seen.append(pings_of_a_lead(sitting, planner))
        called = [Ping(CLEO.id, Reason.ROUND)] * has_played_one
        assert seen == [[*called, Ping(BEN.id, Reason.TURN)]] * 3


def test_the_clock_starts_with_the_turns_ping_and_not_with_the_deals():
    sitting = Sitting.dealt(KOBAYAKAWA, kobayakawa.position(), looking=False)
    sitting.quiet(BEN, 1, 9)
    sitting.wait(hours=2)
    sitting.play("replace")
    assert (sitting.awaited, sitting.table.clock.deadline) == (BEN, None)
    assert "The clock starts once they have been told" in sitting.shown
    sitting.wait(hours=7)
    assert sitting.pings[-1] == Ping(BEN.id, Reason.TURN)
    assert sitting.table.clock.deadline == pytest.approx(sitting.now + 12 * 3600)


def test_whoever_a_stand_in_has_played_for_is_told_and_once_more_when_it_plays_on():
    sitting = Sitting.dealt(KOBAYAKAWA, kobayakawa.position(), rounds=7)
    sitting.wait(hours=12)
    assert sitting.notifications()[-2:] == [
        next(line for line in sitting.notifications()[::-1] if line.startswith("@Ben Your turn")),
        "@Aiko A stand-in played for you in Kobayakawa, round 1 of 7. You have 4 kamons, Ben 4.",
    ]
    sitting.play_out(lambda moves: moves[-1], idle=[AIKO])
    told = [line for line in sitting.notifications() if line.startswith("@Aiko A stand-in")]
    assert (len(told), told[-1].endswith("Press Play to come back.")) == (2, True)


def test_a_turn_that_follows_a_stand_ins_says_so():
    sitting = Sitting.started(DUEL)
    absent = sitting.awaited
    sitting.wait(hours=12)
    sitting.move(lambda moves: moves[0])
    assert sitting.awaited is absent
    assert "A stand-in played your last turn." in sitting.notifications()[-1]


def test_a_host_is_warned_two_waking_hours_before_the_lobby_expires():
    for quiet, hours in (((0, 0), 24), ((21, 7), 33)):
        sitting = Sitting(KOBAYAKAWA, 1, 0)
        sitting.quiet(AIKO, *quiet)
        sitting.wait(hours=hours - 2, minutes=-1)
        assert sitting.pings == []
        sitting.wait(hours=2)
        assert sitting.notifications() == [
            "@Aiko Your table of Kobayakawa expires soon. "
            "Nobody has joined, but the computers will play."
        ]
        assert sitting.table.status is Status.LOBBY
        sitting.wait(minutes=1)
        assert sitting.table.ending is Ending.EXPIRED


def test_a_warned_lobby_starts_with_a_fresh_clock():
    sitting = Sitting(KOBAYAKAWA, 3)
    sitting.wait(hours=23)
    sitting.do(lobby.start, AIKO.id)
    sitting.wait(hours=6)
    assert sitting.pings[-1] == Ping(sitting.awaited.id, Reason.REMINDER)


def test_a_live_turn_is_warned_a_minute_before_its_end_and_again_after_more_time():
    sitting = Sitting.started(DUEL, pace=Pace.LIVE)
    for warnings in (1, 2):
        sitting.wait(minutes=1.9 if warnings == 1 else 2.9)
        assert len(pinged(sitting, Reason.REMINDER)) == warnings - 1
        sitting.wait(minutes=0.1)
        assert len(pinged(sitting, Reason.REMINDER)) == warnings
        assert "One minute is left" in sitting.notifications()[-1]
        assert sitting.table.clock.deadline == pytest.approx(sitting.now + 60)
        if warnings == 1:
            sitting.do(waiting.give_time, sitting.other.id, sitting.awaited.id)


def test_a_live_game_that_breaks_off_goes_on_at_day_pace_and_waits_for_everyone_again():
    sitting = Sitting.started(KOBAYAKAWA, 3, pace=Pace.LIVE, rounds=7)
    sitting.wait(hours=1)
    assert sitting.table.paused
    moves = sitting.table.moves
    sitting.do(waiting.slow_down, BEN.id)
    assert sitting.pings[-1] == Ping(sitting.awaited.id, Reason.TURN)
    sitting.wait(hours=11.9)
    assert sitting.table.moves == moves
    assert "not being played live" in sitting.refusal(waiting.slow_down, BEN.id)
    assert "not playing" in sitting.refusal(waiting.slow_down, DARIO.id)


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.DAY])
def test_a_game_of_one_person_has_no_clock_and_expires_after_thirty_idle_days(game, pace):
    sitting = Sitting.started(game, 1, pace=pace)
    sitting.wait(hours=29 * 24)
    sitting.move(lambda moves: moves[0])
    while sitting.table.state.mid_turn:
        sitting.move()
    sitting.wait(hours=30 * 24 - 1)
    assert (sitting.table.is_open, "<t:" in sitting.shown) == (True, False)
    assert (Mover.STAND_IN in sitting.movers, pinged(sitting, Reason.REMINDER)) == (False, [])
    sitting.wait(hours=1)
    assert sitting.table.ending is Ending.EXPIRED


def test_the_host_of_a_live_lobby_and_a_new_host_are_warned_too():
    sitting = Sitting(DUEL, pace=Pace.LIVE)
    sitting.wait(hours=23)
    assert pinged(sitting, Reason.EXPIRING) == [AIKO]
    sitting.do(lobby.leave, AIKO.id)
    assert pinged(sitting, Reason.EXPIRING) == [AIKO, BEN]


def test_a_stand_in_is_no_news_once_the_game_is_over():
    sitting = Sitting.started(DUEL)
    sitting.away(BEN, 10)
    while sitting.table.is_open:
        if sitting.awaited is BEN:
            sitting.do(waiting.vote_for_stand_in, AIKO.id, len(sitting.table.moves), asleep=True)
        else:
            sitting.move()
    told = len(sitting.pings)
    sitting.wait(hours=11 * 24)
    assert sitting.pings[told:] == [Ping(BEN.id, Reason.RESULT)]
