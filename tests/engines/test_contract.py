"""What every game in the catalog must do, at every player count."""

import json
from dataclasses import FrozenInstanceError, fields
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import GAMES, edition
from engines.contract import IllegalMove, MalformedMove
from engines.events import Secret
from tests.support.census import census_of
from tests.support.games import EVERY_SIZE, random_game, seed, shortest_options

RECORDED = Path(__file__).parents[1] / "recorded"


@pytest.fixture(scope="module", params=EVERY_SIZE, ids=lambda size: f"{size[0]}-{size[1]}")
def played(request):
    game_id, players = request.param
    game = GAMES[game_id]
    games = [list(random_game(game, players, 0))]
    games += [list(random_game(game, players, n, **shortest_options(game))) for n in range(1, 8)]
    return game, players, games


def positions(games, every=1):
    return [state for game in games for state, _ in [*game[:-1:every], game[-1]]]


def test_random_games_end_with_places_that_ties_share(played):
    _, players, games = played
    for *running, (final, _) in games:
        assert all(state.to_move in range(players) and not state.places for state, _ in running)
        assert len(final.legal_moves()) == 0
        assert len(final.places) == players
        assert all(
            place == 1 + sum(other < place for other in final.places) for place in final.places
        )


def test_components_are_conserved_in_played_and_imagined_positions(played):
    game, players, games = played
    census, rng = census_of(game) or pytest.skip("it has no census in tests/support/"), Random(0)
    imagined = [
        game.imagine(state.view(seat), rng)
        for state in positions(games, every=3)
        for seat in (None, state.to_move, rng.randrange(players))
    ]
    for state in (*positions(games), *imagined):
        counted, in_the_box = census(state, players)
        assert counted == in_the_box


def test_notation_round_trips(played):
    game, _, games = played
    for state in positions(games, every=7):
        moves = list(state.legal_moves())
        assert [game.parse_move(str(move)) for move in moves] == moves
        assert len(set(map(str, moves))) == len(moves)
        assert not any(";" in str(move) for move in moves)  # it separates moves in a custom_id


def test_moves_that_are_not_offered_are_refused_with_a_reason(played):
    _, _, games = played
    rng, refused = Random(0), 0
    made = [move for game in games for _, move in game[:-1]]
    for state in positions(games, every=3):
        legal = set(state.legal_moves())
        for move in [*rng.sample(made, 12), None, 7]:
            if move not in legal:
                with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                    state.play(move)
                refused += 1
    assert refused > 100


def test_playing_leaves_the_old_state_as_it_was(played):
    game, players, games = played
    first, _ = games[0][0]
    assert first == game.start(players, seed(0))
    with pytest.raises(FrozenInstanceError):
        setattr(first, fields(first)[0].name, None)


def test_a_view_offers_moves_to_the_mover_alone(played):
    _, players, games = played
    for state in positions(games, every=5):
        for seat in (None, *range(players)):
            expected = state.legal_moves() if seat == state.to_move else ()
            assert list(state.view(seat).legal_moves()) == list(expected)


def test_a_view_holds_nobody_elses_secrets(played):
    _, players, games = played
    for state in positions(games, every=20):
        for seat in (None, *range(players)):
            assert all(e.seat == seat for e in state.view(seat).events if isinstance(e, Secret))


def test_imagine_keeps_the_view(played):
    game, players, games = played
    rng = Random(0)
    for state in positions(games, every=3):
        for seat in (None, state.to_move, rng.randrange(players)):
            imagined = game.imagine(state.view(seat), rng)
            assert imagined.view(seat) == state.view(seat)
            assert hash(imagined.view(seat)) == hash(state.view(seat))


def test_imagine_varies_the_secrets(played):
    game, _, games = played
    state, _ = games[0][2]
    imagined = [game.imagine(state.view(0), Random(n)) for n in range(20)]
    assert len({other.view(1) for other in imagined}) > 3


def test_an_imagined_game_can_be_played_out(played):
    game, _, games = played
    rng = Random(0)
    for state, _ in games[1][:-1:11]:
        state = game.imagine(state.view(state.to_move), rng)  # noqa: PLW2901
        while state.to_move is not None:
            state = state.play(rng.choice(state.legal_moves()))  # noqa: PLW2901
        assert 1 in state.places


def test_the_computer_moves_legally_and_repeatably(played):
    game, _, games = played
    for state, _ in games[1][:-1]:
        view = state.view(state.to_move)
        move = game.computer_move(view, Random(1))
        assert move in state.legal_moves()
        assert move == game.computer_move(view, Random(1))


def test_a_recorded_game_replays_unchanged(game):
    """Stored games are replayed, so a failure here calls for a new rules version."""
    if not (path := RECORDED / f"{game.id}.json").exists():
        pytest.skip("it has no game in tests/recorded/")
    record = json.loads(path.read_text())
    rules = edition(game.id, record["rules_version"])
    state = rules.start(record["players"], bytes.fromhex(record["seed"]), **record["options"])
    for seat, choices, notation in record["moves"]:
        assert (state.to_move, len(state.legal_moves())) == (seat, choices)
        state = state.play(rules.parse_move(notation))
    assert list(state.places) == record["places"]


def test_bad_arguments_to_start_are_named(game):
    fewest = game.player_counts[0]
    with pytest.raises(ValueError, match=f"not {fewest - 1}"):
        game.start(fewest - 1, seed(0))
    with pytest.raises(ValueError, match="no option 'jokers'"):
        game.start(fewest, seed(0), jokers=2)
    with pytest.raises(TypeError, match="seed"):
        game.start(fewest, "seed")
    for option in game.options:
        with pytest.raises(ValueError, match=option.name):
            game.start(fewest, seed(0), **{option.name: 99})


@cache
def notations(game):
    return [str(move) for _, move in random_game(game, game.player_counts[-1], 0)][:-1]


@pytest.mark.parametrize("game_id", GAMES)
@settings(derandomize=True, deadline=None, max_examples=150)
@given(data=st.data())
def test_damaged_notation_is_malformed_or_means_what_it_says(game_id, data):
    game = GAMES[game_id]
    notation = data.draw(st.sampled_from(notations(game)))
    cut = data.draw(st.integers(0, len(notation)))
    damaged = notation[:cut] + data.draw(st.text(max_size=3)) + notation[cut + 1 :]
    try:
        move = game.parse_move(damaged)
    except MalformedMove:
        return
    assert str(move) == damaged


def test_a_score_is_known_to_all_and_the_best_is_a_winners(played):
    game, players, games = played
    for *_, (final, _) in games[1:]:
        courses = [final.view(None).scores(seat) for seat in range(players)]
        assert courses == [final.view(0).scores(seat) for seat in range(players)]
        best = max(course[-1] for course in courses)
        assert 1 in (p for p, c in zip(final.places, courses, strict=True) if c[-1] == best)
    assert game.start(
        game.quick_game.players, seed(0), **{game.length.name: game.quick_game.length}
    )
