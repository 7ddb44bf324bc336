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
        alike = state.play(one).hands == state.play(other).hands  # or an exhausted troop's scores
        assert len(names) == 2 or alike
    assert sum(differs) > 0.75 * len(differs)


def test_elements_gives_the_total_and_the_limit_that_the_move_really_leaves():
    for figures, state, better, _ in stated(
        "elements", r"You are better placed with (\d+) .* (\d+)"
    ):
        view = state.play(better).view(state.to_move)
        assert [*map(int, figures)] == [view.total, view.board.limit]
    for (over,), state, better, _ in stated("elements", r"It gets you closer .* (\d+) over"):
        view = state.play(better).view(state.to_move)
        assert int(over) == view.total - view.board.limit


def test_elements_calls_a_knock_a_likely_win_only_if_the_review_does():
    game, checked = GAMES["elements"], 0
    for number in range(40):
        for state, _ in random_game(game, 2, number, points=2):
            view = state.view(state.to_move)
            if "knock" in map(str, view.legal_moves()):
                words = reason(game.id, view, "knock", "give up")
                chance = game.evaluate(view, Random(0), 0.001)[game.parse_move("knock")]
                assert ("probably" in words) == (chance > 0.5) or abs(chance - 0.5) < 0.02
                checked += 1
    assert checked > 20


def test_krass_kariert_gives_the_hand_that_the_move_really_leaves():
    for (hand,), state, better, _ in stated("krass-kariert", r"It leaves you ([^,]+), which"):
        if (after := state.play(better)).round == state.round:
            assert cards(hand) == after.hands[state.to_move]


def test_gunkimono_gives_the_points_that_the_placements_really_score():
    def points(state, place):
        placed = state.play(place)
        scored = placed.play(Score((Reward.POINTS,) * len(place.tile))).view(None).events
        return sum(amount for _, _, amount in last_of(scored, (Scored,)).gains)

    pattern = r"It can score (\d+) instead of (\d+)"
    for figures, state, *moves in stated("gunkimono", pattern):
        assert [*map(int, figures)] == [points(state, move) for move in moves]


def test_kobayakawa_says_truly_whether_a_card_beats_most_others():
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
                if "most of the cards" in words:
                    assert ("loses to" in words) == (2 * losses > len(view.unseen))
                    checked += 1
    assert checked > 10


def test_krass_kariert_names_the_combination_that_a_move_breaks():
    view = GAMES["krass-kariert"].start(3, b"").view(0)
    view = replace(view, hand=(2, 9, 9, 9, 5), to_move=0)
    assert (
        reason("krass-kariert", view, "play 2 at 1", "play 9 at 3")
        == "The other move breaks up your Triple 9-9-9."
    )
