"""The reasons that a review gives."""

import re
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from engines.catalog import GAMES
from engines.events import last_of
from engines.gunkimono.events import Scored
from engines.gunkimono.moves import Reward, Score
from engines.seating import with_item
from tests.support.games import EVERY_SIZE, random_game, shortest_options
from tests.support.krass_kariert import cards
from tests.support.screens import presenter_of


def reason(game_id, view, better, worse):
    parse = GAMES[game_id].parse_move
    return presenter_of(game_id).reason(view, parse(better), parse(worse))


def choices(game, players, number=8):
    """Each position of a random game that has a choice, with two of its moves."""
    rng = Random(0)
    for state, _ in random_game(game, players, number, **shortest_options(game)):
        if len(moves := state.legal_moves()) > 1:
            yield state, *rng.sample(moves, 2)


def stated(game_id, pattern):
    """The reasons that match, from a few games, each with its position and its two moves."""
    game, found = GAMES[game_id], []
    for number in range(6):
        for state, better, worse in choices(game, game.player_counts[0], number):
            words = presenter_of(game_id).reason(state.view(state.to_move), better, worse)
            if match := re.match(pattern, words):
                found.append((match.groups(), state, better, worse))
    assert len(found) >= 5
    return found


@pytest.mark.parametrize(("game_id", "players"), EVERY_SIZE)
def test_two_moves_have_different_names_and_mostly_different_reasons(game_id, players):
    presenter, differs = presenter_of(game_id), []
    for state, one, other in choices(GAMES[game_id], players):
        view = state.view(state.to_move)
        reasons = {presenter.reason(view, one, other), presenter.reason(view, other, one)}
        assert all(re.fullmatch(r"[A-Z][^{}]+\.", words) for words in reasons)
        differs.append(len(reasons) == 2)
        names = {presenter.move_name(view, move) for move in (one, other)}
        assert len(names) == 2 or str(one).startswith("score")  # an exhausted troop's are alike
    assert sum(differs) > 0.75 * len(differs)


def test_elements_gives_the_totals_and_limits_that_the_moves_really_leave():
    pattern = r"It leaves you (\d+) at a limit of (\d+), and the other move (\d+) at (\d+)"
    for figures, state, *moves in stated("elements", pattern):
        views = [state.play(move).view(state.to_move) for move in moves]
        assert [*map(int, figures)] == [n for v in views for n in (v.total, v.board.limit)]


def test_krass_kariert_gives_the_hands_that_the_moves_really_leave():
    pattern = r"It leaves you ([^,]+), and the other move (?!no cards)(.+)\."
    for hands, state, *moves in stated("krass-kariert", pattern):
        after = [state.play(move) for move in moves]
        if all(each.round == state.round for each in after):
            assert [*map(cards, hands)] == [each.hands[state.to_move] for each in after]


def test_gunkimono_gives_the_points_that_the_placements_really_score():
    def points(state, place):
        placed = state.play(place)
        scored = placed.play(Score((Reward.POINTS,) * len(place.tile))).view(None).events
        return sum(amount for _, _, amount in last_of(scored, (Scored,)).gains)

    pattern = r"Taken as points, it scores (\d+), against (\d+)"
    for figures, state, *moves in stated("gunkimono", pattern):
        assert [*map(int, figures)] == [points(state, move) for move in moves]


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
