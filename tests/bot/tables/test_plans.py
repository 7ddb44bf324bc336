from copy import deepcopy
from dataclasses import replace

import pytest

from data.records import Mover
from engines.catalog import GAMES
from tests.support import gunkimono, krass_kariert
from tests.support.games import seed
from tests.support.messages import check_limits, control, controls, labels, text

KOBAYAKAWA, ELEMENTS, KARIERT, GUNKIMONO = GAMES.values()


async def plan(club, member, *wanted):
    hand = await club.hand(member)
    for label in wanted:
        hand = await club.press(member, hand, label)
    return hand


async def moves_of(club, seat):
    return [move.notation for move in (await club.stored()).moves if move.seat == seat]


def kobayakawa():
    """Aiko, Ben and Cleo hold 9, 12 and 2, the Kobayakawa is 8, and the deck begins 3, 4, 5."""
    state = KOBAYAKAWA.start(3, seed(0))
    board = replace(state.board, to_move=0, order=(0, 1, 2), kobayakawa=8)
    return replace(
        state, board=board, hands=((9,), (12,), (2,)), deck=(3, 4, 5, 1, 6, 7, 10, 11, 13, 14, 15)
    )


async def test_random_planning_all_through_a_game_is_private_and_never_sticks(club, game):
    await club.start(game)
    for step in range(400):
        if not await club.awaited():
            break
        planner, table = await club.other(), deepcopy(club.table)
        hand = await club.hand(planner)
        for _ in range(6):
            offered = [
                c
                for c in controls(hand)
                if c.action.startswith(("plan:", "sketch:"))
                and c.label not in ("Back", "Cancel plan")
            ]
            if not offered or "Your plan:" in text(hand):
                break
            hand = await club.press(planner, hand, club.rng.choice(offered))
            assert "⚠️" not in text(hand)
        assert club.table == table
        if step % 4 == 0:
            await club.restart()
        await club.move()
        check_limits(club.table)
        assert "plan" not in text(club.table).lower()
    assert "Game over" in text(club.table)
    assert Mover.PLAN in {move.mover for move in (await club.stored()).moves}


@pytest.mark.parametrize(
    ("choices", "made"),
    [
        (["Draw, and keep the higher", "Fight"], ["draw", "discard 4", "fight"]),
        (["Draw, and keep the lower", "Pass"], ["draw", "discard 12", "pass"]),
        (
            ["Replace the", "Fight if my card is at least", "Fight if my card is at least 12"],
            ["replace", "fight"],
        ),
        (
            ["Replace the", "Fight if my card is at least", "Fight if my card is at least 13"],
            ["replace", "pass"],
        ),
        (
            [
                "Draw, and keep the lower",
                "Fight if my card is at most",
                "Fight if my card is at most 4",
            ],
            ["draw", "discard 12", "fight"],
        ),
        (["Replace the", "Fight if nobody fought"], ["replace", "pass"]),
        (["Replace the"], ["replace"]),
    ],
)
async def test_a_kobayakawa_plan_plays_the_whole_round(club, choices, made):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.ben, *choices)
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        assert await club.awaited() is member
        await club.press(member, club.table, label)
    assert await moves_of(club, 1) == made


async def test_the_fight_is_offered_right_after_the_draw(club):
    hand = await club.deal(KOBAYAKAWA, kobayakawa())
    for label in ("Draw", "Discard 3", "Plan to fight"):
        assert await club.press(club.aiko, hand, label) is hand
    assert "**Your plan:** Fight." in text(hand)


async def test_a_plan_can_ask_instead_if_the_kobayakawa_changes(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    hand = await plan(club, club.ben, "Draw, and keep the higher", "Ask me if")
    await club.press(club.aiko, club.table, "Replace")
    assert club.table.ping_user_ids == [club.ben.id]
    assert "dropped.** The Kobayakawa changed from 8 to 3." in text(hand)


async def test_a_plan_can_be_cancelled(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.ben, "Replace the", "Cancel plan")
    await club.press(club.aiko, club.table, "Replace")
    assert await club.awaited() is club.ben


async def test_a_plan_saved_as_the_turn_arrives_runs_but_not_twice_or_in_a_later_round(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    hand = await club.hand(club.ben)
    late = control(hand, "Replace the")
    await club.press(club.aiko, club.table, "Replace")
    await club.press_late(club.ben, hand, late)
    assert "your plan is unchanged" in text(await club.press_late(club.ben, hand, late))
    assert await moves_of(club, 1) == ["replace"]


async def test_a_plan_lapses_with_its_round(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.cleo, "Replace the", "Fight")
    for label in ("Replace", "Replace", "Pass", "Pass"):
        await club.press(await club.awaited(), club.table, label)
    assert "The round ended" in text(await club.hand(club.cleo))


async def test_the_log_tells_a_planned_move_as_it_tells_a_live_one(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.ben, "Replace the")
    await club.press(club.aiko, club.table, "Replace")
    planned = text(club.table).partition("SHA-256")[0], club.pictures(club.table)
    await club.deal(KOBAYAKAWA, kobayakawa())
    for member in (club.aiko, club.ben):
        await club.press(member, club.table, "Replace")
    assert (text(club.table).partition("SHA-256")[0], club.pictures(club.table)) == planned


async def test_each_round_has_one_notice_for_those_whom_the_table_is_not_pinging(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    (first,) = club.notices()
    for label in ["Replace"] * 3 + ["Fight"] * 3:
        assert club.notices() == [first]
        await club.press(await club.awaited(), club.table, label)
        await club.restart()
    (second,) = club.notices()
    assert "12 beats 9" in text(second)
    assert (club.table.ping_user_ids, sorted(second.ping_user_ids)) == (
        [club.ben.id],
        [club.aiko.id, club.cleo.id],
    )
    assert "Plan ahead" in text(await club.press(club.aiko, second, "Play"))
    assert club.notices() == [second]
    await club.play_out()
    assert not club.notices()


async def test_live_games_have_no_notices(club):
    await club.start(KOBAYAKAWA, pace="live")
    assert not club.notices()


@pytest.mark.parametrize(
    ("lead", "made"), [("Single 2", "play 7 at 1"), ("Single 9", "reserve 4 at 3")]
)
async def test_a_krass_kariert_plan_plays_or_else_takes_its_reserve(club, lead, made):
    hand = await club.deal(KARIERT, krass_kariert.position("2 9 1", "7 3 5", "1"))
    await plan(club, club.ben, "Single 7", "Or else reserve 4", "Between 3 and 5")
    await club.press(club.aiko, await club.press(club.aiko, hand, lead), "Confirm")
    assert await moves_of(club, 1) == [made]


async def test_a_krass_kariert_play_with_no_fallback_is_dropped_with_the_reason(club):
    hand = await club.deal(KARIERT, krass_kariert.position("2 9 1", "7 3 5", "1"))
    waiting = await plan(club, club.ben, "Single 7")
    await club.press(club.aiko, await club.press(club.aiko, hand, "Single 9"), "Confirm")
    assert "dropped.** That does not beat" in text(waiting)


@pytest.mark.parametrize(("first", "made"), [("Play 6", ["take"]), ("Play 1", [])])
async def test_an_elements_plan_runs_only_if_its_condition_holds(club, first, made):
    state = ELEMENTS.start(2, seed(0))
    hands = (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5, 6)
    hand = await club.deal(
        ELEMENTS, replace(state, board=replace(state.board, to_move=0), hands=hands)
    )
    waiting = await plan(club, club.ben, "Take the top card", "If the limit is at least 4")
    await club.press(club.aiko, hand, first)
    assert await moves_of(club, 1) == made
    assert ("The limit is 1, and you wanted at least 4." in text(waiting)) == (not made)
    assert not made or club.table.ping_user_ids != [club.aiko.id]


@pytest.mark.parametrize(
    ("square", "reason"), [("d3", None), ("a2", "b1 would now score 2, not 3."), ("b1", "support")]
)
async def test_a_gunkimono_plan_runs_only_if_it_scores_no_less(club, square, reason):
    state = gunkimono.position("P1. I0 A0 C0\nP0 S0 I0 C0\nA0 I0 S0 I0")
    state = replace(state, board=replace(state.board, seat=1))
    hand = await club.deal(GUNKIMONO, state)
    waiting = await plan(
        club,
        club.aiko,
        "Plan your next turn",
        "🟨 Spearmen 1",
        "b1",
        "→ c1",
        "🟨 3 points + 🟧 3 points",
        "Draw from",
    )
    assert "Plan your next turn" in labels(waiting)
    for label in ("🟫 Small Samurai", square, "🟫 1 honor" if square == "a2" else "🟫", "Confirm"):
        await club.press(club.ben, hand, label)
    if reason:
        assert reason in text(waiting)
    assert await moves_of(club, 0) == (
        [] if reason else ["place P1C1 b1 c1", "score points points", "draw stack"]
    )


async def test_ones_own_replacing_does_not_count_as_a_change(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.cleo, "Replace the", "Fight", "Ask me if")
    for member in (club.aiko, club.ben):
        await club.press(member, await club.press(member, club.table, "Draw"), "Discard")
    for member in (club.aiko, club.ben):
        await club.press(member, club.table, "Fight")
    assert await moves_of(club, 2) == ["replace", "fight"]


async def test_a_plan_outranks_the_stand_in_of_someone_who_is_away(club):
    await club.deal(KOBAYAKAWA, kobayakawa())
    await plan(club, club.ben, "Pass")
    await club.services.tables.note(
        (await club.stored()).id, lambda table: table.with_seat(1, missed=2)
    )
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        await club.press(member, club.table, label)
    table = await club.stored()
    assert (table.moves[-1][:3], table.away(1)) == ((1, "pass", Mover.PLAN), True)
