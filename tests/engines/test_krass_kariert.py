from itertools import pairwise, product
from random import Random

import pytest

from engines.catalog import GAMES
from engines.contract import IllegalMove
from engines.events import last_of
from engines.krass_kariert.board import plays_from
from engines.krass_kariert.cards import DECK, DRAW, STOP, X, readings, strength
from engines.krass_kariert.events import Cause, RoundLost
from tests.support.games import after, seed
from tests.support.krass_kariert import cards, position

GAME = GAMES["krass-kariert"]


def play(state, *notations):
    return after(state, GAME, *notations)


def offered(state):
    return list(map(str, state.legal_moves()))


@pytest.mark.parametrize(("players", "hand", "pile"), [(3, 10, 18), (4, 10, 6), (5, 7, 9)])
def test_set_up(players, hand, pile):
    state = GAME.start(players, seed(0))
    assert [len(cards) for cards in state.hands] == [hand] * players
    assert [len(cards) for cards in state.board.reserves] == [2] * players
    assert (len(state.pile), state.board.lives) == (pile, (3,) * players)


def test_a_runs_cards_may_lie_in_any_order():
    assert strength((8, 10, 9)) == strength((9, 8, 10)) == strength((8, 9, 10)) is not None


def test_combinations_from_weak_to_strong():
    rising = ["1", "12", "2 3", "4 5", "11 12", "1 1", "12 12", "1 2 3", "10 11 12", "1 1 1"]
    assert all(strength(cards(weak)) < strength(cards(strong)) for weak, strong in pairwise(rising))


@pytest.mark.parametrize("hand", ["12 1", "11 12 1", "4 4 5", "3 5", "Stop Stop", "X Draw"])
def test_what_is_no_combination(hand):
    assert readings(cards(hand)) == ()


def test_an_x_is_any_number():
    assert readings(cards("10 X 12")) == ((10, 11, 12),)
    assert readings(cards("9 9 X")) == ((9, 9, 9),)
    assert readings(cards("5 X")) == ((5, 4), (5, 5), (5, 6))
    assert {(4, 5), (7, 7)} <= set(readings(cards("X X")))


def test_an_equal_combination_does_not_beat():
    with pytest.raises(IllegalMove, match="does not beat"):
        play(position("4 5 9", "5 4 9", "1"), "play 4-5 at 1", "play 5-4 at 1")


def test_the_gap_closes_once_cards_are_played():
    state = position("10 2 11 12", "1", "1")
    with pytest.raises(IllegalMove, match="side by side"):
        play(state, "play 10-11-12 at 1")
    state = play(state, "play 2 at 2", "reserve 4 at 1", "reserve 4 at 1")
    assert "play 10-11-12 at 1" in offered(state)


def test_a_reserve_goes_anywhere_even_if_one_could_play_but_the_leader_must_play():
    state = position("1 9", "3 5", "7")
    with pytest.raises(IllegalMove, match="leader"):
        play(state, "reserve 4 at 1")
    state = play(state, "play 1 at 1", "reserve 4 at 2")
    assert (state.hands[1], state.board.reserves[1]) == ((3, 4, 5), (8,))


def test_stop_wins_at_once_over_the_best_combination():
    state = play(position("12 12 12 1", "Stop 2", "3"), "play 12-12-12 at 1", "play Stop at 1")
    assert (state.to_move, state.board.trick.number) == (1, 2)


def test_a_draw_leaves_the_combination_to_beat_and_the_winner_draws_one_at_a_time():
    state = play(position("5 1", "Draw 2", "4 6", pile="7 8 9"), "play 5 at 1", "play Draw at 1")
    assert "play 4 at 1" not in offered(state)
    state = play(state, "play 6 at 2")
    assert (state.to_move, state.view(2).drawn, state.view(0).drawn) == (2, 7, None)
    state = play(state, "insert at 1", "insert at 3", "insert at 2")
    assert (state.hands[2], state.to_move, state.board.trick.number) == ((7, 9, 4, 8), 2, 2)


def test_of_only_draws_the_first_wins_and_draws_for_both():
    state = play(
        position("Draw 1", "Draw 2", "3"), "play Draw at 1", "play Draw at 1", "reserve 4 at 1"
    )
    assert (state.to_move, state.board.to_draw) == (0, 6)


def test_a_winner_by_stop_with_their_last_card_still_draws():
    state = play(position("Draw 1", "Stop", "3"), "play Draw at 1", "play Stop at 1")
    assert (state.to_move, offered(state)) == (1, ["insert at 1"])


def test_a_hand_can_grow_to_17_cards():
    state = position("Draw 1", "Draw 2", "12 1 3 5 7 9 11 1 3 5 7 9")
    state = play(state, "play Draw at 1", "play Draw at 1", "play 12 at 1", *["insert at 1"] * 6)
    assert len(state.hands[2]) == 17


def test_with_no_reserve_one_must_play_or_is_bust():
    state = position("5 1", "6 1", "2 1 9", reserves=((), (), ()))
    assert offered(play(state, "play 5 at 1")) == ["play 6 at 1"]
    state = play(position("5 1", "4 1", "9", reserves=((), (), ())), "play 5 at 1")
    assert (last_of(state.log, (RoundLost,)).cause, state.board.lives) == (Cause.BUST, (3, 2, 3))
    assert (state.board.round, state.to_move) == (2, 1)


def test_a_safe_winner_passes_the_lead_to_the_next_strongest():
    state = play(
        position("1 9", "2 9", "3", "1"),
        "play 1 at 1",
        "play 2 at 1",
        "play 3 at 1",
        "reserve 4 at 1",
    )
    assert state.board.trick.order == (1, 3, 0)


def test_failing_that_the_lead_goes_to_the_next_player_with_cards():
    state = play(
        position("1", "1", "3", "1"),
        "play 1 at 1",
        "reserve 4 at 1",
        "play 3 at 1",
        "reserve 4 at 1",
    )
    assert state.board.trick.order == (3, 1)


def test_the_only_player_left_with_cards_loses_even_after_winning_the_trick():
    state = play(position("1", "2", "3 9"), "play 1 at 1", "play 2 at 1", "play 3 at 1")
    assert state.board.lives == (3, 3, 2)


def test_if_all_run_out_together_all_but_the_winner_lose():
    moves = "play 1 at 1", "play 2 at 1", "play 3 at 1"
    state = play(position("1", "2", "3"), *moves)
    assert (state.board.lives, state.to_move) == ((2, 2, 3), 0)
    assert play(position("1", "2", "3", lives=(1, 0, 0)), *moves).places == (1, 3, 1)


def test_the_last_life_can_be_given_and_the_next_loss_ends_the_game():
    for lives, places in ((1, ()), (0, (1, 3, 1))):
        state = position("5 1", "4", "9", reserves=((), (), ()), lives=(0, lives, 0))
        assert play(state, "play 5 at 1").places == places


def test_positions_in_a_hand_are_secret():
    state = position("5 1 5", "4", "9")
    left = play(state, "play 5 at 1", "reserve 4 at 1")
    right = play(state, "play 5 at 3", "reserve 4 at 2")
    assert left.view(2) == right.view(2)


def test_an_imagined_hand_holds_the_reserve_that_everyone_saw_taken():
    state = GAME.start(3, seed(0))
    state = state.play(state.legal_moves()[0])
    taker, take = state.to_move, state.legal_moves()[-1]
    view = state.play(take).view(None)
    assert all(take.card in GAME.imagine(view, Random(n)).hands[taker] for n in range(30))


def brute_force_rank(numbers):
    """The rulebook's table, written out with no code from the engine."""
    for high in range(1, 13):
        shapes = [[high], [high - 1, high], [high] * 2, [high - 2, high - 1, high], [high] * 3]
        if sorted(numbers) in shapes:
            return shapes.index(sorted(numbers)) * 100 + high
    return None


def brute_force_plays(hand, to_beat):
    found = set()
    for start, length in product(range(len(hand)), (1, 2, 3)):
        stretch = hand[start : start + length]
        if len(stretch) < length:
            continue
        if STOP in stretch or DRAW in stretch:
            found |= {(start, stretch)} if length == 1 else set()
            continue
        for numbers in product(*(range(1, 13) if card == X else [card] for card in stretch)):
            rank = brute_force_rank(numbers)
            if rank and (to_beat is None or rank > brute_force_rank(to_beat)):
                found.add((start, tuple(sorted(numbers))))
    return found


def test_legal_plays_match_a_brute_force_enumeration():
    rng = Random(0)
    rivals = [
        None,
        *(n for k in (1, 2, 3) for n in product(range(1, 13), repeat=k) if brute_force_rank(n)),
    ]
    for _ in range(1500):
        low = rng.randint(1, 9)  # half of the hands come from few numbers, to be rich in plays
        deck = rng.choice([DECK, [card for card in DECK if card > 12 or low <= card < low + 4]])
        hand = tuple(rng.sample(deck, rng.randint(1, 18)))
        to_beat = rng.choice([None, rng.choice(rivals)])
        plays = plays_from(hand, to_beat and strength(to_beat))
        assert sorted((p.start, tuple(sorted(p.numbers))) for p in plays) == sorted(
            brute_force_plays(hand, to_beat)
        )
