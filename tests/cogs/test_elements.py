from dataclasses import replace

import pytest

from engines.catalog import GAMES
from tests.support.games import seed
from tests.support.messages import control, text

GAME = GAMES["elements"]


def position(mine, theirs, display):
    state = GAME.start(2, seed(0))
    board = replace(state.board, to_move=0, display=display, hand_sizes=(len(mine), len(theirs)))
    return replace(state, board=board, hands=(mine, theirs))


async def test_knock_is_disabled_with_the_reason(club):
    knock = control(await club.deal(GAME, position((3, 5, 6), (1,), (5, 6))), "Knock")
    assert (knock.label, knock.enabled) == ("Knock: your 14 is over the limit of 11", False)


async def test_giving_up_asks_once(club):
    hand = await club.deal(GAME, position((3, 5, 6), (1,), (5, 6)))
    await club.press(club.aiko, await club.press(club.aiko, hand, "Give up"), "Back")
    assert not (await club.stored()).moves
    await club.press(club.aiko, await club.press(club.aiko, hand, "Give up"), "Yes, give up")
    assert "Aiko gave up round 1" in text(club.table)


@pytest.mark.parametrize(
    ("theirs", "verdict"),
    [
        ((2, 5, 6), "won round 1**: 13 is over the limit of 12"),
        ((4, 5), "won round 1**: 10 beats 9 within the limit of 12"),
        ((5, 6), "lost round 1**: 11 beats 10 within the limit of 12"),
        ((5, 5), "lost round 1**: the knocker loses a tie at 10"),
    ],
)
async def test_a_knock_shows_both_hands_and_why_it_won_or_lost(club, theirs, verdict):
    await club.press(
        club.aiko, await club.deal(GAME, position((4, 6), theirs, (6, 6))), "Knock with 10"
    )
    assert verdict in text(club.table)
    assert "Aiko held 4 6" in text(club.table)
    assert f"Ben held {' '.join(map(str, theirs))}" in text(club.table)
