"""The reasons that a review gives."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from engines.catalog import GAMES
from engines.seating import with_item
from tests.support.games import EVERY_SIZE, random_game, shortest_options
from tests.support.screens import presenter_of


def reason(game_id, view, better, worse):
    parse = GAMES[game_id].parse_move
    return presenter_of(game_id).reason(view, parse(better), parse(worse))


@pytest.mark.parametrize(("game_id", "players"), EVERY_SIZE)
def test_any_two_moves_have_a_reason_and_names_that_differ(game_id, players):
    game, presenter, rng = GAMES[game_id], presenter_of(game_id), Random(0)
    for state, _ in random_game(game, players, 8, **shortest_options(game)):
        if len(moves := state.legal_moves()) > 1:
            view, (one, other) = state.view(state.to_move), rng.sample(moves, 2)
            assert presenter.reason(view, one, other).endswith(".")
            names = {presenter.move_name(view, move) for move in (one, other)}
            assert len(names) == 2 or str(one).startswith("score")  # an exhausted troop's are alike


def test_kobayakawa_counts_the_cards_that_would_really_win():
    game, checked = GAMES["kobayakawa"], 0
    for number in range(30):
        for state, move in random_game(game, 3, number, rounds=3):
            board = state.board
            if str(move) != "fight" or len(board.fighters) != 1 or board.after(state.to_move):
                continue
            view, (rival,), losses = state.view(state.to_move), board.fighters, 0
            for card in view.unseen:
                hands = with_item(state.hands, rival, (card,))
                losses += replace(state, hands=hands).play(move).view(None).last_win.winner == rival
            for words in (reason(game.id, view, *pair) for pair in permutations(("fight", "pass"))):
                if "One against one" in words:
                    assert f"loses to {losses} of the {len(view.unseen)} unseen" in words
                    checked += 1
    assert checked > 10


def test_krass_kariert_names_the_combination_that_a_move_breaks():
    view = GAMES["krass-kariert"].start(3, b"").view(0)
    view = replace(view, hand=(2, 9, 9, 9, 5), to_move=0)
    assert reason("krass-kariert", view, "play 2 at 1", "play 9 at 3").endswith(": 2, against 3.")
