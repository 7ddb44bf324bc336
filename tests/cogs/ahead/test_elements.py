from dataclasses import replace

import pytest

from engines.catalog import GAMES
from tests.support.games import after, seed
from tests.support.messages import labels, text

GAME = GAMES["elements"]


def position():
    """Aiko is to move, with 1 2 6 6 6, at a limit of 9. Ben holds 1 2 3 3 5, which is 14."""
    state = GAME.start(2, seed(0))
    hands, aside = ((1, 2, 4, 6, 6, 6), (1, 2, 3, 3, 5, 5)), (4, 6, 6, 6)
    state = replace(state, board=replace(state.board, to_move=0), hands=hands, aside=aside)
    return after(state, GAME, "play 4", "play 5")


@pytest.mark.parametrize(
    ("choices", "first", "made"),
    [
        (["Only if", "Plays 6", "Take", "Play 1"], "Play 6", ["take"]),
        (["Only if", "Plays 6", "Take", "Play 1"], "Play 2", ["play 1"]),
        (["Only if", "Takes 5", "Play 3", "Play 1"], "Take", ["play 3"]),
        (["Only if", "Discards", "Give up", "Yes"], "Discard", ["give up"]),
        (["Only if", "Plays 6", "Take"], "Play 2", []),
        (["Play 1", "Only if", "Knock as soon"], "Play 6", ["knock"]),
        (["Play 1", "Only if", "Knock as soon"], "Play 2", ["play 1"]),
    ],
)
async def test_a_reply_answers_the_move_that_it_was_for(club, choices, first, made):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, *choices)
    await club.visit(club.aiko, first)
    assert (await club.moves_of(1), "chosen no reply" in text(hand)) == (made, not made)


async def test_the_order_to_knock_outlasts_turns_and_a_reply_that_is_dropped(club):
    await club.deal(GAME, position())
    await club.store_plan(club.ben, "take,11,60")
    hand = await club.visit(club.ben, "Only if", "Knock as soon")
    await club.visit(club.aiko, "Play 1")
    assert "planned.** The limit is 10, and you wanted at least 11." in text(hand)
    await club.visit(club.ben, "Play 1")
    await club.visit(club.aiko, "Play 2")
    assert await club.moves_of(1) == ["play 1", "knock"]


async def test_only_conditions_that_can_come_true_are_offered(club):
    await club.deal(GAME, position())
    assert labels(await club.visit(club.ben, "Only if"))[:-2] == [
        *(f"Plays {card}" for card in (1, 2, 4, 6)),  # he can see both 3s and 5s
        "Discards 6",
        "Takes 5",
    ]
    assert "Plays 6" not in labels(await club.visit(club.ben, "Only if", "Knock as", "Only if"))


@pytest.mark.parametrize(("first", "made"), [("Play 6", ["take"]), ("Play 1", [])])
async def test_a_plan_of_the_first_release_runs_as_it_did(club, first, made):
    await club.deal(GAME, position())
    await club.store_plan(club.ben, "take,12,60")
    await club.visit(club.aiko, first)
    assert await club.moves_of(1) == made


async def test_a_reply_that_is_half_chosen_when_the_turn_comes_gives_way_to_what_was_played(club):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, "Only if", "Plays 6")
    await club.visit(club.aiko, "Play 2")
    assert "Aiko played a 2" in text(hand)


async def test_a_plan_that_ends_the_round_itself_needs_no_word(club):
    await club.deal(GAME, position(), points=6)
    hand = await club.visit(club.ben, "Only if", "Knock as soon", "Give up", "Yes")
    await club.visit(club.aiko, "Play 1")
    assert (await club.moves_of(1), "Not as planned" in text(hand)) == (["give up"], False)
