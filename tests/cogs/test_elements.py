from dataclasses import replace

import pytest

from engines.catalog import GAMES
from tests.support.games import seed
from tests.support.messages import alts, labels, text
from tests.support.screens import presenter_of

GAME = GAMES["elements"]


def position(mine, theirs, display):
    state = GAME.start(2, seed(0))
    board = replace(state.board, to_move=0, display=display, hand_sizes=(len(mine), len(theirs)))
    return replace(state, board=board, hands=(mine, theirs))


async def test_only_legal_moves_have_buttons(club):
    hand = await club.deal(GAME, position((3, 5, 5), (1,), (5, 6)))
    assert labels(hand) == ["Play 3", "Play 5", "Take", "Give up", "Learn", "More"]


async def test_a_move_is_previewed_for_those_who_want_that(club):
    await club.slash(club.aiko, "settings", confirmations="on")
    hand = await club.deal(GAME, position((3, 5, 6), (1,), (5, 6)))
    assert "The limit is 16. The display holds 5 6 5. You hold 3 6, and your total is 9." in alts(
        await club.press(club.aiko, hand, "Play 5")
    )
    assert await club.moves_of(0) == []
    await club.press(club.aiko, hand, "Confirm")
    assert await club.moves_of(0) == ["play 5"]


def test_an_open_hand_lists_the_cards_that_were_taken():
    state = position((1, 2, 3, 6), (1,), (6,))
    hand = presenter_of(GAME.id).open_hand(state.play(GAME.parse_move("take")).view(0))
    assert hand.words == "1 2 3 6, took 6, total 18"


async def test_giving_up_asks_once(club):
    hand = await club.deal(GAME, position((3, 5, 6), (1,), (5, 6)))
    await club.press(club.aiko, await club.press(club.aiko, hand, "Give up"), "Back")
    assert not (await club.stored()).moves
    await club.press(club.aiko, await club.press(club.aiko, hand, "Give up"), "Yes, give up")
    assert "Aiko gave up round 1" in text(club.table)


@pytest.mark.parametrize(
    ("theirs", "verdict"),
    [
        ((2, 5, 6), "won round 1. 13 is over the limit of 12"),
        ((4, 5), "won round 1. 10 beats 9 within the limit of 12"),
        ((5, 6), "lost round 1. 11 beats 10 within the limit of 12"),
        ((5, 5), "lost round 1. The knocker loses a tie at 10"),
    ],
)
async def test_a_knock_shows_both_hands_and_why_it_won_or_lost(club, theirs, verdict):
    await club.deal(GAME, position((4, 6), theirs, (6, 6)))
    await club.visit(club.aiko, "Knock", "Confirm")
    assert verdict in alts(club.table)
    assert "Aiko held 4 6" in alts(club.table)
    assert f"Ben held {' '.join(map(str, theirs))}" in alts(club.table)
