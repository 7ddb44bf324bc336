import pytest

from data.records import Mover
from engines.catalog import GAMES
from tests.support.krass_kariert import position
from tests.support.messages import control, text

GAME = GAMES["krass-kariert"]


@pytest.mark.parametrize(
    ("lead", "made"),
    [("Single 2", "play 7 at 1"), ("Single 9", "play 5-5 at 3"), ("Pair 9", "reserve 4 at 3")],
)
async def test_the_first_choice_that_is_still_legal_is_made(club, lead, made):
    await club.deal(GAME, position("2 9 9", "7 3 5 5", "1"))
    await club.visit(
        club.ben, "Reserve 4", "Between 3 and 5", "Single 7", "Confirm", "Pair 5", "Confirm"
    )
    await club.visit(club.aiko, lead, "Confirm")
    assert await club.moves_of(1) == [made]


async def test_a_play_with_no_fallback_is_dropped_with_the_reason(club):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    waiting = await club.visit(club.ben, "Single 7", "Confirm")
    assert "would never be played" in text(await club.press(club.ben, waiting, "Single 3"))
    await club.press(club.ben, waiting, "Back")
    await club.visit(club.aiko, "Single 9", "Confirm")
    assert "dropped.** That does not beat" in text(waiting)


async def test_a_choice_belongs_to_its_trick(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 6 6 1"))
    await club.visit(club.aiko, "Single 2", "Confirm")
    hand = await club.visit(club.cleo, "Triple", "Confirm", "Lead Single 1", "Reserve 4")
    late = control(hand, "First")
    await club.visit(club.ben, "Stop", "Confirm")
    assert "trick that has ended" in text(await club.press_late(club.cleo, hand, late))
    assert "Your plan" not in text(hand)
    await club.visit(club.ben, "Single 3", "Confirm")
    assert (await club.awaited(), await club.moves_of(2)) == (club.cleo, [])


@pytest.mark.parametrize(
    ("last", "made"),
    [
        (["Reserve 4", "First"], ["play 9 at 2", "play 7-7 at 1"]),
        (["Single 12", "Confirm", "Single 1,", "Confirm"], ["play 9 at 2"]),
    ],
)
async def test_a_lead_is_played_only_on_winning_and_may_close_a_gap(club, last, made):
    await club.deal(GAME, position("2 9", "7 9 7 1", "12 1 3"))
    hand = await club.visit(club.ben, "Single 9", "Confirm", "Lead Pair 7-7")
    await club.visit(club.aiko, "Single 2", "Confirm", "Reserve 4", "First")
    await club.visit(club.cleo, *last)
    assert (await club.moves_of(1), "Your plan" in text(hand)) == (made, False)


async def test_plays_for_the_next_trick_are_not_used_to_lead_it(club):
    await club.deal(GAME, position("12 6 6 6", "1 2", "1 3"))
    hand = await club.visit(club.aiko, "Single 12", "Confirm", "Triple", "Confirm")
    assert "For the next trick" in text(hand)
    for member in (club.ben, club.cleo):
        await club.visit(member, "Reserve 4", "First")
    assert (await club.awaited(), "Your plan" in text(hand)) == (club.aiko, False)


async def test_placing_drawn_cards_and_leading_are_one_turn(club):
    await club.deal(GAME, position("12 6", "Draw 2", "1 3"))
    await club.visit(club.aiko, "Single 12", "Confirm")
    await club.visit(club.ben, "Draw", "Confirm")
    await club.visit(club.cleo, "Reserve 4", "First")
    await club.wait(hours=12)
    table = await club.stored()
    assert [move.mover for move in table.moves[3:]] == [Mover.STAND_IN] * 4
    assert (table.seats[0].missed, table.awaited) == (1, club.ben.id)


async def test_a_plan_of_the_first_release_runs_as_it_did(club):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    assert "Or else" in text(await club.press_old(club.ben, "plan:play 7 at 1,reserve 4 at 3"))
    await club.visit(club.aiko, "Single 9", "Confirm")
    assert await club.moves_of(1) == ["reserve 4 at 3"]


async def test_a_half_made_choice_does_not_outlive_its_trick_either(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 6 6 1"))
    await club.visit(club.aiko, "Single 2", "Confirm")
    hand = await club.hand(club.cleo)
    late = control(hand, "Reserve 4")
    await club.press(club.cleo, hand, "Triple")
    await club.visit(club.ben, "Stop", "Confirm")
    assert "no longer possible" in text(hand)
    assert "no longer possible" in text(await club.press_late(club.cleo, hand, late))
