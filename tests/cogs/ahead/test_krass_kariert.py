import pytest

from bot.delivery.calls import GRACE_SECONDS
from bot.messages.language import ENGLISH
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
    await club.visit(club.ben, "Take 4", "Single 7", "Pair 5")
    await club.visit(club.aiko, lead)
    assert await club.moves_of(1) == [made]


async def test_a_play_with_no_fallback_is_dropped_with_the_reason(club):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    waiting = await club.visit(club.ben, "Single 7")
    await club.visit(club.aiko, "Single 9")
    assert "planned.** **Single 7** was too weak for trick 1." in text(waiting)


async def test_a_choice_belongs_to_its_trick(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 6 6 1"))
    await club.visit(club.aiko, "Single 2")
    hand = await club.visit(club.cleo, "Triple", "If I lead", "Single 1", "Other gap")
    late = control(hand, "A")
    await club.visit(club.ben, "Play Stop")
    assert "trick that has ended" in text(await club.press_late(club.cleo, hand, late))
    assert "Your plan" not in text(hand)
    await club.visit(club.ben, "Single 3")
    assert (await club.awaited(), await club.moves_of(2)) == (club.cleo, [])


@pytest.mark.parametrize(
    ("last", "made"),
    [
        (["Take 4"], ["play 9 at 2", "play 7-7 at 1"]),
        (["Single 12", "Single 1"], ["play 9 at 2"]),
    ],
)
async def test_a_lead_is_played_only_on_winning_and_may_close_a_gap(club, last, made):
    await club.deal(GAME, position("2 9", "7 9 7 1", "12 1 3"))
    hand = await club.visit(club.ben, "Single 9", "If I lead", "Pair 7-7")
    await club.visit(club.aiko, "Single 2", "Take 4")
    await club.visit(club.cleo, *last)
    assert (await club.moves_of(1), "Your plan" in text(hand)) == (made, False)
    assert ("lead trick 2, so **Pair 7-7** was not played" in text(hand)) == (len(made) == 1)


async def test_plays_for_the_next_trick_are_not_used_to_lead_it(club):
    await club.deal(GAME, position("12 6 6 6", "1 2", "1 3"))
    hand = await club.visit(club.aiko, "Single 12", "Triple")
    assert "For the next trick" in text(hand)
    for member in (club.ben, club.cleo):
        await club.visit(member, "Take 4")
    assert await club.awaited() is club.aiko
    assert "You lead trick 2, but **Triple 6-6-6** was chosen for following." in text(hand)


async def test_placing_drawn_cards_and_leading_are_one_turn(club):
    await club.deal(GAME, position("12 6", "Draw 2", "1 3"))
    await club.visit(club.aiko, "Single 12")
    await club.visit(club.ben, "Play Draw")
    await club.visit(club.cleo, "Take 4")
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
    late = control(hand, "Other gap")
    await club.press(club.cleo, hand, late)
    await club.visit(club.ben, "Play Stop")
    assert "no longer possible" in text(hand)
    assert "no longer possible" in text(await club.press_late(club.cleo, hand, late))


async def test_a_reserve_that_a_stop_forestalls_says_so(club):
    await club.deal(GAME, position("2 9", "Stop 3 5", "6 1"))
    await club.visit(club.aiko, "Single 2")
    hand = await club.visit(club.cleo, "Take 4")
    await club.visit(club.ben, "Play Stop")
    assert "A Stop ended trick 1 before **Take 4** could be played." in text(hand)


async def test_the_reason_outlasts_the_round_and_takes_the_place_of_a_half_made_choice(club):
    await club.deal(
        GAME,
        position("Stop 9 9 2", "3 5", "4 10 2 7", reserves=((4, 8), (), (4, 8)), lives=(2, 2, 2)),
    )
    await club.visit(club.cleo, "Take 8")
    await club.visit(club.aiko, "Play Stop", "Pair 9")
    assert "A Stop ended trick 1" in text(await club.hand(club.cleo))
    await club.deal(GAME, position("9 9 2", "3 5", "4 10 2 7"))
    hand = await club.visit(club.ben, "Single 5", "Other gap")
    await club.visit(club.aiko, "Pair 9")
    assert "was too weak" in text(hand)


@pytest.mark.parametrize(
    ("taps", "plan"),
    [
        (["Single 5", "Single 7"], "Single 5 or Single 7."),
        (["Single 7", "Single 3"], "Single 3."),
        (["Single 3", "Single 7", "Single 5"], "Single 3 or Single 5."),
        (["Single 7", "If I lead", "Single 5", "Single 3"], "Single 3."),
    ],
)
async def test_a_stronger_play_is_added_to_a_plan_and_any_other_changes_it(club, taps, plan):
    await club.deal(GAME, position("2 9 1", "7 3 5", "1"))
    assert f"📝 **Your plan:** {plan}" in text(await club.visit(club.ben, *taps)).splitlines()


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("trick 5;play 7 at 1", "before **Single 7** could be played in trick 5."),
        ("trick 5;lead 6 7-7 1 2", "before **Pair 7-7** could be played in trick 6."),
    ],
)
def test_a_plan_that_the_round_has_outrun_names_its_play_and_its_trick(plan, reason):
    assert reason in ENGLISH(GAME.parse_plan(plan).forestalled())
