from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.tournament import seating
from cogs.tournament.steps import MOST_ENTRANTS, MOST_GAMES
from engines.catalog import GAMES


def seated(game_id, people, games_each, seed=0):
    counts = GAMES[game_id].player_counts
    size = seating.table_size(people, counts)
    tables = seating.seating(people, games_each, size, Random(seed))
    seats = Counter(seat for table in tables for seat in table)
    assert size in counts
    assert all(len(table) == size for table in tables)
    assert seats.pop(None, 0) == -people * games_each % size
    assert seats == dict.fromkeys(range(people), games_each)
    starts = Counter(table[0] for table in tables)
    assert None not in starts
    assert max(starts.values()) - min(starts[person] for person in range(people)) <= 1
    companies = [[seat for seat in table if seat is not None] for table in tables]
    assert all(len(set(company)) == len(company) > 0 for company in companies)
    assert max(map(len, companies)) - min(map(len, companies)) <= 1
    return companies


def pairs_in(companies):
    return Counter(pair for company in companies for pair in combinations(sorted(company), 2))


def test_every_size_gives_everyone_the_same_number_of_games(monkeypatch):
    monkeypatch.setattr(seating, "_TRIES", 20)  # what is checked holds after any number of them
    leagues = {}  # games whose tables are of one size are seated alike
    for game in GAMES.values():
        for people in range(game.player_counts[0], MOST_ENTRANTS + 1):
            size = seating.table_size(people, game.player_counts)
            assert size in game.player_counts
            leagues[people, size] = game.id
    for (people, _), game_id in leagues.items():
        for games_each in range(1, MOST_GAMES + 1):
            seated(game_id, people, games_each)


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(
    st.sampled_from(["elements", "kobayakawa"]),
    st.integers(3, MOST_ENTRANTS),
    st.integers(1, MOST_GAMES),
    st.integers(),
)
def test_nearly_as_many_pairs_meet_as_could(game_id, people, games_each, seed):
    met = pairs_in(seated(game_id, people, games_each, seed))
    most = min(met.total(), people * (people - 1) // 2)
    assert len(met) == most if game_id == "elements" or people >= 40 else len(met) >= 0.85 * most


@pytest.mark.parametrize(
    ("game_id", "people", "games_each"), [("elements", 7, 6), ("gunkimono", 13, 4)]
)
def test_a_perfect_league_is_found_where_there_is_a_small_one(game_id, people, games_each):
    assert len(pairs_in(seated(game_id, people, games_each))) == people * (people - 1) // 2


@pytest.mark.parametrize("people", [*range(2, 14), 40, 200])
def test_a_round_seats_everyone_once_at_tables_of_one_size(game, people):
    tables = seating.round_seating(range(people), [], game.player_counts, Random(people))
    (size,), computers = {len(table) for table in tables}, [t.count(None) for t in tables]
    assert sorted(p for table in tables for p in table if p is not None) == [*range(people)]
    assert (size in game.player_counts, max(computers) <= 1) == (True, True)
    assert all(table[0] is not None for table in tables)


def test_a_round_goes_by_rank_unless_people_have_met():
    counts = range(2, 3)
    first = seating.round_seating(range(8), [], counts, Random(0))
    second = seating.round_seating(range(8), first, counts, Random(0))
    assert [sorted(table) for table in first] == [[0, 1], [2, 3], [4, 5], [6, 7]]
    assert [sorted(table) for table in second] == [[0, 2], [1, 3], [4, 6], [5, 7]]


@pytest.mark.parametrize(("people", "rounds"), [(9, 3), (40, 4)])
def test_nobody_meets_twice_in_an_evening_of(people, rounds):
    rng, tables = Random(1), []
    for _ in range(rounds):
        tables += seating.round_seating(rng.sample(range(people), people), tables, range(3, 7), rng)
    assert max(Counter(pair for t in tables for pair in combinations(sorted(t), 2)).values()) == 1
