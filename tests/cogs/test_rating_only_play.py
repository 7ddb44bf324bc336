"""Nobody gains from a game in which they made no move, or from a seat that they were not dealt."""

from dataclasses import replace

import pytest

from bot.messages.language import ENGLISH
from bot.screens import finish
from bot.screens.result import verdict
from bot.tables import planning, presence
from cogs.standings.ratings import rated
from cogs.tournament import scoring
from data.records import Mover
from data.tournaments import Fixture
from engines.catalog import GAMES
from tests.cogs.tournament.test_scoring import league, ranks
from tests.support.screens import presenter_of
from tests.support.sitting import AIKO, BEN, CLEO, DARIO, MODERATOR, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def fates(sitting):
    """Each one's place, and whether a newcomer's rating has gone up, down or nowhere."""
    result, _ = rated(sitting.table.result, {})
    return {o.name: (o.place, o.rating and (o.rating > 1000) - (o.rating < 1000)) for o in result}


def points(sitting):
    return scoring.scored(Fixture(tuple(range(len(sitting.table.seats)))), sitting.table.result)


def test_an_absentee_gains_nothing_when_the_other_gives_up_waiting():
    sitting = Sitting.started(DUEL, looking=False)
    if sitting.awaited is AIKO:
        sitting.turn()
    sitting.wait(hours=13)
    sitting.press(AIKO)
    sitting.do(presence.resign, AIKO.id)
    assert fates(sitting) == {"Aiko": (2, -1), "Ben": (None, None)}
    assert (verdict(sitting.table, ENGLISH), points(sitting).points) == ("Nobody wins.", (0, None))


def test_a_resignation_before_any_move_is_a_loss_and_no_win_but_scores_in_a_league():
    sitting = Sitting.started(DUEL)
    sitting.do(presence.resign, BEN.id)
    assert fates(sitting) == {"Ben": (2, -1), "Aiko": (None, None)}
    assert (points(sitting).points, points(sitting).winners) == ((2, 0), (0,))


def test_a_planned_move_is_ones_own():
    sitting = Sitting.started(KOBAYAKAWA, 3)
    mover = sitting.awaited
    planner = sitting.table.seats[(sitting.table.to_move + 1) % 3].person
    sitting.do(planning.choose, planner, 0, "replace,,")
    sitting.turn()
    assert sitting.movers[-1] is Mover.PLAN
    for person in set(sitting.table.people) - {planner}:
        sitting.do(presence.resign, person)
    assert sitting.table.outcome_of(planner).won
    assert not sitting.table.outcome_of(mover.id).won


def test_whoever_takes_over_the_leading_seat_takes_no_place_and_no_credit():
    sitting = Sitting.started(KOBAYAKAWA, 3, rounds=7)
    while sitting.table.state.round < 7:
        sitting.move(lambda moves: moves[-(sitting.awaited is not BEN)])
    sitting.do(presence.resign, BEN.id)
    sitting.do(presence.take_over, DARIO, 1)
    sitting.play_out(lambda moves: moves[-1])
    assert sitting.table.state.places[1] == 1
    assert (fates(sitting)["Dario"], fates(sitting)["Ben"]) == ((None, None), (3, -1))
    alt = finish.picture(sitting.table, presenter_of(KOBAYAKAWA.id)).alt
    assert alt.endswith("Ben: resigned, Dario: took over.")
    assert "Dario took a seat over" in sitting.shown


def test_whoever_takes_a_seat_over_and_leaves_it_is_behind_the_one_who_was_dealt_it():
    sitting = Sitting.started(KOBAYAKAWA, 3)
    sitting.do(presence.resign, BEN.id)
    sitting.do(presence.take_over, DARIO, 1)
    sitting.do(presence.resign, DARIO.id)
    sitting.play_out()
    assert (fates(sitting)["Ben"][0], fates(sitting)["Dario"]) == (3, (4, -1))


@pytest.mark.parametrize("looked", [True, False])
def test_whoever_is_excused_every_turn_neither_gains_nor_loses(looked):
    sitting = Sitting.started(KOBAYAKAWA, 3, looking=looked)
    while sitting.table.is_open:
        if sitting.awaited is BEN:
            sitting.do(lambda table: replace(table, standing_in=Mover.EXCUSED))
        else:
            sitting.move()
    assert (fates(sitting)["Ben"], points(sitting).points[1]) == ((None, None), None)


def test_a_moderator_who_ends_a_table_before_any_move_makes_no_winner():
    sitting = Sitting.started(KOBAYAKAWA, 3, computers=1, deal=1)
    assert not sitting.table.moves
    sitting.do(presence.hand_to_computer, MODERATOR, BEN.id, moderator=True)
    sitting.do(presence.end, MODERATOR, moderator=True)
    uncounted = dict.fromkeys(("Aiko", "Cleo", "Crane"), (None, None))
    assert fates(sitting) == {"Ben": (2, -1), **uncounted}


def test_whoever_takes_their_seat_back_and_resigns_again_has_still_left_first():
    sitting = Sitting.started(KOBAYAKAWA, 4)
    sitting.go_round()
    sitting.do(presence.resign, BEN.id)
    sitting.do(presence.take_over, BEN, 1)
    for person in (CLEO, BEN, DARIO):
        sitting.do(presence.resign, person.id)
    assert [o.name for o in sitting.table.result] == ["Aiko", "Dario", "Cleo", "Ben"]


def test_in_a_league_whoever_never_opens_a_hand_is_not_ahead_of_someone_who_played_and_lost():
    absent = Sitting.started(DUEL, looking=False)
    absent.play_out(idle=[BEN])
    assert points(absent).points == (2, None)
    over = league(points(absent), Fixture((0, 2), (2, 0), (0,)))
    assert ranks(over)[:3] == [(1, 0), (2, 2), (3, 1)]


def test_whoever_is_removed_is_told_and_is_not_said_to_have_left():
    sitting = Sitting.started(KOBAYAKAWA, 3)
    sitting.do(presence.hand_to_computer, MODERATOR, BEN.id, moderator=True)
    assert "@Ben You were removed from your game of Kobayakawa." in sitting.notifications()
    assert ("Ben was removed" in sitting.shown, "left" in sitting.shown) == (True, False)


@pytest.mark.parametrize("asleep", [False, True])
async def test_whoever_has_resigned_hears_the_result_once_they_are_awake(club, asleep):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    await club.slash(club.cleo, "settings", quiet_hours="0-8" if asleep else "off")
    await club.resign(club.cleo)
    await club.fast_forward()

    def pinged():
        return any(club.cleo.id in message.ping_user_ids for message in club.public())

    assert pinged() is not asleep
    await club.wait(hours=9)
    assert pinged()
