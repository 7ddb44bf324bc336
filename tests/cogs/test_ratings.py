"""What a result does to ratings."""

from itertools import permutations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cogs.standings.ratings import PROVISIONAL_GAMES, rated, shown_rating
from data.records import FORMER_PLAYER, Leaving, Outcome
from data.standings import Rating

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
mus, sigmas = st.floats(0, 60), st.floats(0.3, 25 / 3)


def result_of(*places, leaving=()):
    return [
        Outcome(n, f"P{n}", n, place, Leaving.RESIGNED if n in leaving else None)
        for n, place in enumerate(places, 1)
    ]


@seeded
@given(st.lists(st.tuples(st.integers(1, 6), mus, sigmas), min_size=2, max_size=6))
@example([(1, 60, 0.3), (2, 0, 0.3)])
@example([(1, 45, 2), (1, 10, 2), (1, 10, 2), (4, 10, 2)])
@example([(1, 60, 0.3), (2, 0, 25 / 3)])
def test_a_last_place_never_raises_a_rating_and_a_win_never_lowers_one(field):
    places = [place for place, _, _ in field]
    before = {n: Rating(n, mu, sigma, 9) for n, (_, mu, sigma) in enumerate(field, 1)}
    for outcome in rated(result_of(*places), before)[0]:
        assert outcome.gain == outcome.rating - shown_rating(before[outcome.person])
        assert outcome.gain >= 0 or outcome.place > min(places)
        assert outcome.gain <= 0 or outcome.place < max(places)


@seeded
@given(st.lists(st.integers(1, 6), min_size=2, max_size=6), mus, sigmas)
@example([1, 1, 3, 4], 25, 25 / 3)
def test_between_equals_a_better_place_never_gains_less_and_equal_places_gain_alike(
    places, mu, sigma
):
    before = {n: Rating(n, mu, sigma) for n in range(1, 7)}
    for one, other in permutations(rated(result_of(*places), before)[0], 2):
        if one.place == other.place:
            assert one.rating == pytest.approx(other.rating, abs=1)
        elif one.place < other.place:
            assert one.rating >= other.rating


def test_four_who_resign_from_a_table_of_five_gain_nothing():
    winner, *leavers = rated(result_of(1, 2, 3, 4, 5, leaving=(2, 3, 4, 5)), {})[0]
    assert winner.rating > 1000 == max(leaver.rating for leaver in leavers) > leavers[-1].rating


def test_a_rating_has_no_swing_while_it_is_provisional():
    ratings, gains = {}, []
    for _ in range(PROVISIONAL_GAMES):
        result, after = rated(result_of(1, 2), ratings)
        ratings = {rating.user_id: rating for rating in after}
        gains.append(result[0].gain)
    assert (gains[:-1], gains[-1] > 0) == ([None] * 4, True)


def test_computers_and_those_who_did_not_play_are_no_opponents_but_a_deleted_player_is():
    (aiko,) = result_of(1)
    for other, is_rated in (
        (Outcome(None, "Crane", 1, 2), False),
        (Outcome(2, "Ben", 1, None), False),
        (Outcome(None, FORMER_PLAYER, 1, 2, Leaving.RESIGNED, anonymous=True), True),
    ):
        assert [r.user_id for r in rated([aiko, other], {})[1]] == [1] * is_rated
