import pytest

from bot.delivery.calls import GRACE_SECONDS
from data.records import Mover
from engines.catalog import GAMES
from tests.support.krass_kariert import position
from tests.support.messages import control, labels, text

GAME = GAMES["krass-kariert"]


@pytest.mark.parametrize(
    ("lead", "made"),
    [("Single 2", "play 7 at 1"), ("Single 9", "play 5-5 at 3"), ("Pair 9", "reserve 4 at 3")],
)
async def test_the_first_choice_that_is_still_legal_is_made(club, lead, made):
    await club.deal(GAME, position("2 9 9", "7 3 5 5", "1"))
    await club.visit(club.ben, "Take 4: Run 3-4-5", "Single 7", "Pair 5")
    await club.visit(club.aiko, lead)
    assert await club.moves_of(1) == [made]


async def test_a_play_with_no_fallback_is_dropped_with_the_reason(club):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    waiting = await club.visit(club.ben, "Single 7")
    assert "Single 3" not in labels(waiting)  # which would never be played
    await club.visit(club.aiko, "Single 9")
    assert "planned.** That does not beat" in text(waiting)


async def test_a_choice_belongs_to_its_trick(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 6 6 1"))
    await club.visit(club.aiko, "Single 2")
    hand = await club.visit(club.cleo, "Triple", "If I lead", "Single 1", "Take 4…")
    late = control(hand, "Gap A")
    await club.visit(club.ben, "Stop")
    assert "trick that has ended" in text(await club.press_late(club.cleo, hand, late))
    assert "Your plan" not in text(hand)
    await club.visit(club.ben, "Single 3")
    assert (await club.awaited(), await club.moves_of(2)) == (club.cleo, [])


@pytest.mark.parametrize(
    ("last", "made"),
    [
        (["Take 4…", "Gap A"], ["play 9 at 2", "play 7-7 at 1"]),
        (["Single 12", "Single 1"], ["play 9 at 2"]),
    ],
)
async def test_a_lead_is_played_only_on_winning_and_may_close_a_gap(club, last, made):
    await club.deal(GAME, position("2 9", "7 9 7 1", "12 1 3"))
    hand = await club.visit(club.ben, "Single 9", "If I lead", "Pair 7-7")
    await club.visit(club.aiko, "Single 2", "Take 4…", "Gap A")
    await club.visit(club.cleo, *last)
    assert (await club.moves_of(1), "Your plan" in text(hand)) == (made, False)
    assert ("Someone else won the lead" in text(hand)) == (len(made) == 1)


async def test_plays_for_the_next_trick_are_not_used_to_lead_it(club):
    await club.deal(GAME, position("12 6 6 6", "1 2", "1 3"))
    hand = await club.visit(club.aiko, "Single 12", "Triple")
    assert "For the next trick" in text(hand)
    for member in (club.ben, club.cleo):
        await club.visit(member, "Take 4…", "Gap A")
    assert (await club.awaited(), "You lead this trick" in text(hand)) == (club.aiko, True)


async def test_placing_drawn_cards_and_leading_are_one_turn(club):
    await club.deal(GAME, position("12 6", "Draw 2", "1 3"))
    await club.visit(club.aiko, "Single 12")
    await club.visit(club.ben, "Draw")
    await club.visit(club.cleo, "Take 4…", "Gap A")
    await club.wait(hours=12, seconds=GRACE_SECONDS)
    table = await club.stored()
    assert [move.mover for move in table.moves[3:]] == [Mover.STAND_IN] * 4
    assert (table.seats[0].missed, table.awaited) == (1, club.ben.id)


async def test_a_plan_of_the_first_release_runs_as_it_did(club):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    assert "Or else" in text(await club.store_plan(club.ben, "play 7 at 1,reserve 4 at 3"))
    await club.visit(club.aiko, "Single 9")
    assert await club.moves_of(1) == ["reserve 4 at 3"]


async def test_a_half_made_choice_does_not_outlive_its_trick_either(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 6 6 1"))
    await club.visit(club.aiko, "Single 2")
    hand = await club.hand(club.cleo)
    late = control(hand, "Take 8…")
    await club.press(club.cleo, hand, "Take 4…")
    await club.visit(club.ben, "Stop")
    assert "no longer possible" in text(hand)
    assert "no longer possible" in text(await club.press_late(club.cleo, hand, late))


async def test_a_reserve_that_a_stop_forestalls_says_so(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 1"))
    await club.visit(club.aiko, "Single 2")
    hand = await club.visit(club.cleo, "Take 4…", "Gap A")
    await club.visit(club.ben, "Stop")
    assert "A Stop ended the trick before your turn." in text(hand)


async def test_the_reason_outlasts_the_round_and_takes_the_place_of_a_half_made_choice(club):
    await club.deal(
        GAME,
        position("Stop 9 9 2", "3 5", "4 10 2 7", reserves=((4, 8), (), (4, 8)), lives=(2, 2, 2)),
    )
    await club.visit(club.cleo, "Take 8…", "Gap A")
    await club.visit(club.aiko, "Stop", "Pair 9")
    assert "A Stop ended the trick" in text(await club.hand(club.cleo))
    await club.deal(GAME, position("9 9 2", "3 5", "4 10 2 7"))
    hand = await club.visit(club.ben, "Single 5", "Take 8…")
    await club.visit(club.aiko, "Pair 9")
    assert "That does not beat" in text(hand)
