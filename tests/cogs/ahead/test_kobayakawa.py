from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from cogs.kobayakawa.planning import conditions
from engines.catalog import GAMES
from engines.kobayakawa.moves import Call
from engines.kobayakawa.plan import Drawing, Plan
from engines.plans import PlanDropped
from tests.support.games import after, random_game
from tests.support.kobayakawa import census, position
from tests.support.messages import control, labels, text

GAME = GAMES["kobayakawa"]


@pytest.mark.parametrize(
    ("choices", "made"),
    [
        (["Draw", "Discard 4", "Fight"], ["draw", "discard 4", "fight"]),
        (["Draw", "Discard 12", "Pass", "Discard 4"], ["draw", "discard 4", "pass"]),
        (["Replace", "Fight", "Draw", "Discard 4"], ["draw", "discard 4", "fight"]),
        (["Replace", "Only if", "If Kobayakawa is 8 or more"], ["replace", "pass"]),
        (["Replace", "Only if", "If Kobayakawa is 7 or less"], ["replace", "fight"]),
        (["Replace", "Only if", "If nobody fought"], ["replace", "pass"]),
        (["Replace"], ["replace"]),
    ],
)
async def test_a_whole_round_is_decided_in_one_visit(club, choices, made):
    await club.deal(GAME, position())
    await club.visit(club.ben, *choices)
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        assert await club.awaited() is member
        await club.visit(member, label)
    assert await club.moves_of(1) == made


async def test_the_fight_is_offered_right_after_the_draw(club):
    hand = await club.deal(GAME, position())
    for label in ("Draw", "Discard 3", "Fight"):
        assert await club.press(club.aiko, hand, label) is hand
    assert "**Your plan:** Fight." in text(hand)
    conditions = labels(await club.press(club.aiko, hand, "Only if"))
    assert not [label for label in conditions if "fought" in label]  # she is first


@pytest.mark.parametrize("players", GAME.player_counts)
def test_the_card_shown_ahead_is_the_one_drawn_and_the_view_tells_nothing_else(players):
    rng, shown = Random(0), 0
    for state, _ in random_game(GAME, players, 1):
        for seat in range(players):
            view = GAME.committed_view(state, seat, Call.DRAW)
            assert GAME.committed_view(state, seat, Call.REPLACE) is None
            if view is None:
                continue
            twin = GAME.imagine(view, rng)
            assert GAME.committed_view(twin, seat, Call.DRAW) == view
            assert len(set(map(str, census(twin, players)))) == 1
            assert Call.REPLACE not in view.legal_moves()
            later = state
            while later.to_move != seat:
                later = later.play(rng.choice(later.legal_moves()))
            assert later.play(Call.DRAW).view(seat).hand == view.hand
            shown += 1
    assert shown > 20


async def test_a_draw_ahead_shows_the_card_and_then_nothing_can_replace(club):
    await club.deal(GAME, position())
    hand = await club.hand(club.cleo)
    replacing = control(hand, "Replace")
    await club.press(club.cleo, hand, "Draw")
    assert "drew **5**" in text(hand)
    await club.restart()
    await club.visit(club.cleo, "Discard 2", "Cancel plan")
    assert "can no longer replace" in text(await club.press_late(club.cleo, hand, replacing))
    assert "can no longer replace" in text(await club.press_old(club.cleo, "choose:replace,,"))
    for member in (club.aiko, club.ben):
        await club.visit(member, "Replace")
    assert "⚠️" in text(await club.press_old(club.cleo, "move:replace"))
    assert await club.moves_of(2) == ["draw"]


@pytest.mark.parametrize("successor", ["computer", "newcomer", "stand-in"])
async def test_a_draw_ahead_binds_whoever_plays_the_seat_until_the_round_ends(
    club, monkeypatch, successor
):
    monkeypatch.setattr(type(GAME), "quick_move", lambda _, view, *a, **k: view.legal_moves()[-1])
    await club.deal(GAME, position())
    await club.visit(club.ben, "Draw")
    if successor == "stand-in":
        await club.change(lambda table: table.with_seat(1, missed=2))
    else:
        await club.resign(club.ben)
    if successor == "newcomer":
        assert "Replace" not in labels(await club.press(club.dario, club.table, "Take over"))
    while len(await club.moves_of(1)) < 4:
        await club.fast_forward(lambda moves: moves[-1], until=club.cleo)
        await club.visit(club.cleo, str((await club.stored()).state.legal_moves()[-1]).title())
    assert (await club.moves_of(1))[:4] == ["draw", "discard 12", "pass", "replace"]


@pytest.mark.parametrize("label", ["Discard 4", "Fight"])
async def test_a_hand_that_the_turn_has_overtaken_makes_no_move(club, label):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, "Draw", *["Discard 4"] * (label == "Fight"))
    await club.restart()
    await club.visit(club.aiko, "Replace")
    if label == "Fight":
        await club.visit(club.cleo, "Replace")
        await club.visit(club.aiko, "Fight")
    made = await club.moves_of(1)
    assert "has moved on" in text(await club.press(club.ben, hand, label))
    assert await club.moves_of(1) == made
    await club.press(club.ben, hand, label)
    assert await club.moves_of(1) == [*made, label.lower()]


async def test_nor_does_it_draw_ahead(club):
    await club.deal(GAME, position())
    hand = await club.hand(club.cleo)
    await club.restart()
    await club.visit(club.aiko, "Replace")
    assert "has moved on" in text(await club.press(club.cleo, hand, "Draw"))
    assert "Replace" in labels(hand)


def small_card_for_ben(new):
    """He holds 3 and draws 13, and the Kobayakawa of 14 is replaced with this one."""
    state = position()
    board = replace(state.board, kobayakawa=14)
    rest = [card for card in range(1, 16) if card not in (9, 3, 2, 14, 13, new)]
    return replace(state, board=board, hands=((9,), (3,), (2,)), deck=(new, 13, *rest))


@pytest.mark.parametrize(("new", "asked"), [(1, True), (15, False)])
@pytest.mark.parametrize("stale", [False, True])
async def test_a_plan_asks_again_only_if_a_new_kobayakawa_spoils_it(club, new, asked, stale):
    await club.deal(GAME, small_card_for_ben(new))
    hand = await club.visit(club.ben, "Draw", "Discard 13")
    if stale:
        await club.restart()
    await club.visit(club.aiko, "Replace")
    assert await club.moves_of(1) == ["draw", *["discard 13"] * (not asked)]
    hand = await club.hand(club.ben) if stale else hand
    assert (f"planned.** The Kobayakawa changed from 14 to {new}." in text(hand)) == asked


@pytest.mark.parametrize(("seen", "asked"), [(14, True), (1, False)])
def test_so_does_a_fight(seen, asked):
    state = after(small_card_for_ben(15), GAME, "draw", "discard 15", "draw", "discard 13")
    view = after(state, GAME, "replace", "fight").view(1)
    assert view.board.kobayakawa == 1
    with pytest.raises(PlanDropped) if asked else nullcontext():
        assert GAME.parse_plan(f",fight 0,at {seen}").follow(view)[0] is Call.FIGHT


async def test_a_plan_chosen_on_an_old_screen_is_held_to_the_kobayakawa_on_it(club):
    await club.deal(GAME, position())
    hand = await club.visit(club.cleo, "Draw")
    await club.restart()
    await club.visit(club.aiko, "Replace")
    await club.press(club.cleo, hand, "Discard 5")
    assert (await club.stored()).seats[2].plan == "low,,at 8"


def test_there_are_at_most_five_conditions():
    counts = {
        len(conditions(view, plan))
        for state, _ in random_game(GAME, 6, 1)
        for view in map(state.view, state.board.yet_to_declare if state.to_move is not None else ())
        for plan in (Plan(), Plan(Drawing.REPLACE))
    }
    assert max(counts) == 5


@pytest.mark.parametrize(
    ("released", "made"),
    [
        ("high,least 12,", ["draw", "discard 4", "fight"]),
        ("low,most 3,", ["draw", "discard 12", "pass"]),
        ("replace,rivals 1,", ["replace", "fight"]),
        ("replace,fight 0,0", []),
    ],
)
async def test_a_plan_of_the_first_release_runs_as_it_did(club, released, made):
    await club.deal(GAME, position())
    await club.change(lambda table: table.with_seat(1, plan=released))
    assert "Your plan:" in text(await club.hand(club.ben))
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        if await club.awaited() is member:
            await club.visit(member, label)
    assert await club.moves_of(1) == made


async def test_even_at_a_full_table_a_round_is_three_taps(club):
    people = [*club.members.values(), club.member("Esme"), club.member("Finn")]
    await club.start(GAME, people)
    for member in people:
        hand = await club.hand(member)
        for label in ("Draw", "Discard", "Pass"):
            await club.press(member, hand, control(hand, label))
    assert (await club.stored()).state.round == 2


async def test_no_condition_is_offered_that_would_hardly_ever_fail(club):
    await club.deal(GAME, position())
    offered = labels(await club.visit(club.ben, "Replace", "Only if"))
    assert [label for label in offered if "Kobayakawa" in label] == [
        "If Kobayakawa is 8 or more",
        "If Kobayakawa is 7 or less",
    ]  # and not "4 or more", with which his 12 could not be beaten


@pytest.mark.parametrize(
    ("card", "told"),
    [(14, "As the lowest, your 14 counts **22**"), (15, "15 cannot be the lowest")],
)
async def test_a_card_is_said_to_count_for_more_only_if_it_can_be_the_lowest(club, card, told):
    await club.deal(GAME, replace(position(), hands=((card,), (12,), (2,))))
    assert told in text(await club.visit(club.aiko, "Draw", "Discard 3"))
