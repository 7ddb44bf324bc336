"""The rule that decides a result."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.messages.language import ENGLISH
from bot.screens.parts import as_text
from bot.screens.result import verdict
from bot.screens.scenes import scene_at
from bot.tables import presence
from data.delivery import Ping, Reason
from data.records import Ending, Leaving, Status
from engines.catalog import GAMES
from tests.support.screens import presenter_of
from tests.support.sitting import AIKO, BEN, CLEO, DARIO, MODERATOR, PEOPLE, Sitting
from tests.support.ways_out import WAYS_OUT

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def places(sitting):
    return {outcome.name: outcome.place for outcome in sitting.table.result}


def passing(moves):
    """Give up in Elements, and pass in Kobayakawa."""
    return moves[-1]


def test_those_who_play_to_the_end_take_the_games_own_places(game):
    sitting = Sitting.started(game)
    sitting.play_out()
    table = sitting.table
    assert places(sitting) == {s.name: table.state.places[n] for n, s in enumerate(table.seats)}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_whoever_leaves_is_last_and_the_one_who_stays_is_ahead(game, way):
    sitting = Sitting.started(game)
    sitting.go_round()
    sitting.do(WAYS_OUT[way], BEN)
    sitting.play_out()
    *stayed, leaver = sitting.table.result
    assert (leaver.seat, leaver.place, leaver.won) == (len(stayed), len(stayed) + 1, False)
    assert AIKO.id in [outcome.person for outcome in stayed]


def test_a_later_leaver_is_ahead_and_the_last_person_at_a_table_of_people_has_won():
    sitting = Sitting.started(KOBAYAKAWA, 4)
    sitting.go_round()
    for person in (CLEO, AIKO, DARIO):
        assert sitting.table.is_open
        sitting.do(presence.resign, person.id)
    assert sitting.table.ending is Ending.FORFEITED
    assert places(sitting) == {"Ben": 1, "Dario": 2, "Aiko": 3, "Cleo": 4}
    assert sitting.pings[-3:] == [Ping(p.id, Reason.RESULT) for p in (BEN, CLEO, AIKO)]


def test_with_a_computer_at_the_table_the_last_person_plays_on_or_leaves_second():
    sitting = Sitting.started(KOBAYAKAWA)
    sitting.do(presence.resign, AIKO.id)
    assert sitting.table.is_open
    sitting.do(presence.resign, BEN.id)
    assert places(sitting) == {"Crane": 1, "Ben": 2, "Aiko": 3}


def test_a_resigner_has_lost_even_if_the_other_stops_playing_and_the_table_expires():
    sitting = Sitting.started(KOBAYAKAWA, rounds=7)
    sitting.do(presence.resign, AIKO.id)
    sitting.wait(hours=40 * 24)
    assert (sitting.table.ending, places(sitting)) == (
        Ending.EXPIRED,
        {"Crane": 1, "Ben": 2, "Aiko": 3},
    )


def test_at_an_unfinished_table_those_who_stayed_tie_and_with_no_leaver_there_is_no_result():
    for leavers, expected in (([], {}), ([BEN], {"Aiko": 1, "Cleo": 1, "Ben": 3})):
        sitting = Sitting.started(KOBAYAKAWA, 3)
        sitting.go_round()
        for person in leavers:
            sitting.do(presence.resign, person.id)
        sitting.do(presence.end, MODERATOR, moderator=True)
        assert places(sitting) == expected
        assert Ping(CLEO.id, Reason.RESULT) in sitting.pings


def test_missing_most_turns_is_leaving_even_if_the_stand_in_wins():
    sitting = Sitting.started(DUEL, points=6)
    sitting.play_out(passing, idle=[BEN])
    assert sitting.table.state.places == (2, 1)
    assert [(o.name, o.place, o.leaving) for o in sitting.table.result] == [
        ("Aiko", 1, None),
        ("Ben", 2, Leaving.MISSED),
    ]


def test_taking_ones_seat_back_undoes_leaving_but_not_the_turns_missed_meanwhile():
    for back_in_round, leaving in ((1, None), (3, Leaving.MISSED)):
        sitting = Sitting.started(KOBAYAKAWA, 3)
        sitting.do(presence.resign, BEN.id)
        while sitting.table.state.round < back_in_round:
            sitting.move(passing)
        sitting.do(presence.take_over, BEN, 1)
        sitting.play_out()
        assert sitting.table.outcome_of(BEN.id).leaving is leaving


def test_someone_who_never_pressed_anything_has_not_played(game):
    sitting = Sitting.started(game, looking=False)
    sitting.play_out(idle=[BEN])
    assert (sitting.table.status, places(sitting)["Ben"]) == (Status.FINISHED, None)


def test_a_restored_game_has_no_result_however_it_ends():
    for end in (Sitting.play_out, lambda sitting: sitting.do(presence.resign, BEN.id)):
        sitting = Sitting.started(DUEL)
        sitting.table = replace(sitting.table, rewound=True)
        end(sitting)
        assert (sitting.table.is_open, sitting.table.result) == (False, ())


@pytest.mark.parametrize("way", ["resigning", "deleting", None])
def test_nobody_judges_a_game_that_they_play_in_or_have_left(way):
    sitting = Sitting.started(KOBAYAKAWA, 4)
    if way:
        sitting.do(WAYS_OUT[way], AIKO)
        with pytest.raises(Refusal, match="not playing"):
            sitting.do(presence.end, AIKO, moderator=True)
    with pytest.raises(Refusal, match="not playing"):
        sitting.do(presence.hand_to_computer, AIKO, BEN.id, moderator=True)


def test_a_deleted_players_seat_and_any_other_go_to_a_newcomer_but_not_to_them():
    for seat in (0, 1):
        sitting = Sitting.started(KOBAYAKAWA, 4)
        sitting.do(WAYS_OUT["deleting"], AIKO)
        sitting.do(presence.resign, BEN.id)
        with pytest.raises(Refusal, match="played at this table"):
            sitting.do(presence.take_over, AIKO, seat)
        assert sitting.do(presence.take_over, PEOPLE[4], seat).seats[seat].name == "Esme"
        sitting.play_out()
        assert sitting.table.erased == ()


def test_nobody_wins_a_game_in_which_everyone_missed_most_turns():
    sitting = Sitting.started(DUEL)
    sitting.play_out(idle=[AIKO, BEN])
    assert [outcome.leaving for outcome in sitting.table.result] == [Leaving.MISSED] * 2
    assert verdict(sitting.table, ENGLISH) == "Nobody wins."
    assert "place 1" not in sitting.shown


def test_whoever_takes_over_a_seat_and_has_no_turn_in_it_has_not_played(game):
    sitting = Sitting.started(game, 2 if len(game.player_counts) == 1 else 3)
    sitting.do(presence.resign, sitting.other.id)
    if sitting.table.is_open:
        sitting.do(presence.take_over, DARIO, sitting.table.leavers[0].seat)
        sitting.do(presence.end, MODERATOR, moderator=True)
    assert places(sitting).get("Dario") is None
    assert sitting.table.result


def test_a_playing_moderator_who_ends_a_duel_has_resigned_it():
    ended, resigned = (Sitting.started(DUEL, looking=False) for _ in range(2))
    ended.press(AIKO)
    resigned.press(AIKO)
    assert (
        ended.do(presence.end, AIKO, moderator=True).result
        == resigned.do(presence.resign, AIKO.id).result
    )
    assert places(ended) == {"Ben": None, "Aiko": 2}


def test_a_game_that_ended_early_has_nobody_to_move(game):
    sitting = Sitting.started(game)
    assert "to move" in as_text(
        sitting.table, presenter_of(game.id), scene_at(sitting.table, None, ENGLISH)
    )
    sitting.do(presence.end, AIKO, moderator=True)
    assert "to move" not in as_text(
        sitting.table, presenter_of(game.id), scene_at(sitting.table, None, ENGLISH)
    )
