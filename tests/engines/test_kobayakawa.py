from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engines.catalog import GAMES
from engines.contract import IllegalMove
from engines.kobayakawa.board import Phase
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.showdown import Fighter, winner
from tests.support.games import after, seed

GAME = GAMES["kobayakawa"]


def position(*cards, kobayakawa=8, phase=Phase.FIGHT, first=0, **board):
    state = GAME.start(len(cards), seed(0))
    order = tuple((first + n) % len(cards) for n in range(len(cards)))
    return replace(
        state,
        board=replace(
            state.board, phase=phase, to_move=first, order=order, kobayakawa=kobayakawa, **board
        ),
        hands=tuple((card,) for card in cards),
        deck=tuple(card for card in range(1, 16) if card not in (*cards, kobayakawa)),
    )


def play(state, *notations):
    return after(state, GAME, *notations)


@pytest.mark.parametrize(
    ("kobayakawa", "cards", "winning_card"),
    [
        (8, (9, 15, 12), 9),
        (10, (1, 5, 13), 13),
        (10, (5, 13), 5),
        (7, (15, 8), 15),
        (7, (8, 15), 8),
    ],
)
def test_the_lowest_fighter_adds_the_kobayakawa_and_ties_go_to_the_earlier(
    kobayakawa, cards, winning_card
):
    fighters = [Fighter(*pair) for pair in enumerate(cards)]
    assert cards[winner(fighters, kobayakawa)] == winning_card


def test_set_up():
    board = GAME.start(4, seed(1)).board
    assert (board.kamons, board.pot, board.stock) == ((4, 4, 4, 4), 1, 7)
    assert {GAME.start(4, seed(n)).to_move for n in range(30)} == {0, 1, 2, 3}


def test_the_drawn_card_is_seen_by_its_holder_alone_before_the_discard():
    state = play(position(9, 15, 12, phase=Phase.DRAW), "draw")
    assert state.to_move == 0
    assert state.view(0).hand == (9, 1)
    assert 1 in state.view(1).unseen
    assert list(map(str, state.legal_moves())) == ["discard 1", "discard 9"]
    state = play(state, "discard 9")
    assert (state.hands[0], state.board.discards[0], state.to_move) == ((1,), 9, 1)


def test_replaced_kobayakawas_stay_on_show_and_the_fight_begins_with_the_start_player():
    board = play(position(9, 15, 12, phase=Phase.DRAW, first=1), *["replace"] * 3).board
    assert (board.replaced, board.kobayakawa) == ((8, 1, 2), 3)
    assert (board.phase, board.to_move) == (Phase.FIGHT, 1)


def test_nobody_fights_in_the_draw_phase():
    with pytest.raises(IllegalMove, match="draw a card or replace"):
        play(position(9, 15, 12, phase=Phase.DRAW), "fight")


def test_the_winner_takes_the_bids_and_the_prize_and_starts_the_next_round():
    state = play(position(15, 9, 12), "fight", "fight", "fight")
    assert (state.board.kamons, state.board.round, state.to_move) == ((3, 7, 3), 2, 1)


def test_a_tie_is_counted_from_the_start_player():
    state = play(position(15, 2, 8, kobayakawa=7, first=2), "fight", "fight", "pass")
    assert state.view(None).last_win.winner == 2


def test_those_who_pass_show_nothing_and_are_not_the_lowest():
    win = play(position(1, 9, 15), "pass", "fight", "fight").view(None).last_win
    assert (win.winner, win.shown) == (1, ((1, 9), (2, 15)))


def test_a_lone_fighter_wins_without_showing():
    state = play(position(1, 9, 15), "fight", "pass", "pass")
    assert (state.view(None).last_win.shown, state.board.kamons) == ((), (5, 4, 4))


def test_the_last_player_takes_the_prize_unasked_if_all_others_pass():
    state = play(position(1, 9, 15), "pass", "pass")
    assert (state.board.round, state.board.kamons, state.view(None).last_win.shown) == (
        2,
        (4, 4, 5),
        (),
    )


def test_round_seven_has_the_last_two_kamons_as_its_prize():
    board = play(position(1, 9, 15, round=6, stock=2), "pass", "pass").board
    assert (board.round, board.pot, board.stock) == (7, 2, 0)


def test_round_seven_costs_two_but_a_last_kamon_can_win_the_whole_pot():
    state = play(position(9, 15, 12, round=7, pot=2, kamons=(1, 9, 8)), "fight", "fight", "fight")
    assert (state.to_move, state.board.kamons, state.places) == (None, (7, 7, 6), (1, 1, 3))


def test_a_player_with_no_kamons_is_dealt_no_more():
    state = play(position(15, 9, 12, kamons=(1, 5, 6)), "fight", "fight", "pass")
    assert (state.hands[0], state.board.order) == ((), (1, 2))


def test_the_game_ends_with_one_player_left_and_lasting_longer_ranks_higher():
    state = play(
        position(15, 9, 12, kamons=(1, 10, 1)), "fight", "fight", "pass", "replace", "replace"
    )
    state = replace(state, hands=((), (15,), (1,)), board=replace(state.board, kobayakawa=2))
    state = play(state, "fight", "fight")
    assert (state.to_move, state.places) == (None, (3, 1, 2))


@pytest.mark.parametrize("rivals", [1, 2, 3])
def test_the_odds_agree_with_counting_every_deal(rivals):
    for card, kobayakawa in ((9, 8), (15, 7), (3, 4), (1, 14), (12, 2)):
        unseen = [other for other in range(1, 16) if other not in (card, kobayakawa)]
        wins = []
        for cards in combinations(unseen, rivals):
            fighters = [Fighter(*pair) for pair in enumerate((card, *cards))]
            wins += [winner(fighters, kobayakawa) == 0, winner(fighters[::-1], kobayakawa) == 0]
        assert win_chance(card, kobayakawa, unseen, rivals) == pytest.approx(sum(wins) / len(wins))


def test_the_computer_fights_with_a_sure_winner_and_passes_a_sure_loser():
    for card, call in ((15, "fight"), (1, "pass")):
        state = play(position(5, 9, card, kobayakawa=2), "fight", "fight")
        assert str(GAME.computer_move(state.view(2), Random(0))) == call


@pytest.mark.parametrize("rounds", [3, 5, 7])
def test_the_last_round_is_the_double_one_and_empties_the_stock(rounds):
    game = GAMES["kobayakawa"]
    state, pots = game.start(3, seed(0), rounds=rounds), {}
    while state.to_move is not None:
        pots.setdefault(state.round, (state.board.pot, state.board.bid(state.to_move)))
        state = state.play(state.legal_moves()[-1])
    assert list(pots.values()) == [(1, 1)] * (rounds - 1) + [(2, 2)]
    assert sum(state.board.kamons) == 3 * 4 + rounds + 1
