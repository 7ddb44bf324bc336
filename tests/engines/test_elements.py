from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engines.catalog import GAMES
from engines.contract import IllegalMove
from engines.elements.board import DECK
from engines.elements.events import Knocked
from tests.support.games import after, random_game, seed

GAME = GAMES["elements"]


def position(mine, theirs, display=(), **board):
    state = GAME.start(2, seed(0))
    sizes = len(mine), len(theirs)
    board = replace(state.board, to_move=0, display=display, hand_sizes=sizes, **board)
    return replace(state, board=board, hands=(mine, theirs))


def play(state, *notations):
    return after(state, GAME, *notations)


def offered(state):
    return list(map(str, state.legal_moves()))


@pytest.mark.parametrize(
    ("display", "knocker", "opponent", "scores"),
    [
        ((6, 6), (6, 6), (2, 5, 6), (2, 0)),
        ((6, 6), (4, 6), (4, 5), (2, 0)),
        ((6, 6), (4, 6), (6, 6), (0, 2)),
        ((6, 6), (4, 6), (5, 5), (0, 2)),
        ((), (), (1, 2, 3, 4, 5, 6), (2, 0)),
    ],
)
def test_a_knock_wins_against_a_total_that_is_lower_or_over_the_limit(
    display, knocker, opponent, scores
):
    state = play(position(knocker, opponent, display), "knock")
    assert state.board.scores == scores
    assert state.to_move == scores.index(2)
    assert state.view(None).last_ending.hands == (knocker, opponent)


def test_a_knock_over_the_limit_is_refused():
    with pytest.raises(IllegalMove, match="Your 13 is over the limit of 12"):
        play(position((2, 5, 6), (1,), (6, 6)), "knock")


def test_a_round_opens_with_a_play_or_a_discard():
    state = position((1, 1, 3, 5, 6, 6), (2, 2, 3, 4, 4, 6))
    assert offered(state) == ["play 1", "play 3", "play 5", "play 6", "discard 6"]
    assert "give up" in offered(play(state, "discard 6"))


def test_a_discard_leaves_the_limit_alone():
    board = play(position((1, 6), (2,), (3,)), "discard 6").board
    assert (board.limit, board.sixes, board.hand_sizes) == (3, (1, 0), (1, 1))


def test_a_taken_card_counts_but_can_never_be_played_or_discarded():
    state = play(position((1,), (2, 3), (4, 6)), "take", "play 2")
    assert (state.view(0).total, state.board.limit) == (7, 6)
    assert offered(state) == ["play 1", "take", "give up"]


def test_a_player_may_be_left_with_nothing_but_giving_up():
    assert offered(position((), (2,), taken=((5,), ()))) == ["give up"]


def test_giving_up_scores_one_and_shows_no_hand():
    state = play(position((1,), (2,)), "give up")
    assert (state.board.scores, state.to_move) == ((0, 1), 1)
    assert not any(isinstance(event, Knocked) for event in state.log)


@pytest.mark.parametrize("points", [2, 4, 6])
def test_the_first_to_the_goal_or_beyond_wins(points):
    assert GAME.start(2, seed(0), points=points).board.goal == points
    state = position((5,), (2,), (6,), goal=points, scores=(points - 1, points - 2))
    assert play(state, "knock").places == (1, 2)
    assert play(state, "give up").to_move == 1


def test_there_are_192_hands_and_5396_deals():
    first = set(combinations(DECK, 6))
    rests = (sorted((Counter(DECK) - Counter(hand)).elements()) for hand in first)
    assert len(first) == 192
    assert sum(len(set(combinations(rest, 6))) for rest in rests) == 5396


def test_a_round_has_at_most_24_moves_before_its_end():
    state, moves = GAME.start(2, seed(1)), 0
    while prolonging := [m for m in state.legal_moves() if str(m).startswith(("play", "take"))]:
        state, moves = state.play(prolonging[0]), moves + 1
    assert moves == 24
    for number in range(50):
        rounds = [state.board.round for state, move in random_game(GAME, 2, number) if move]
        assert max(map(rounds.count, rounds)) <= 25
