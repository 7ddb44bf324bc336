import re
from dataclasses import replace

import pytest

from engines.catalog import GAMES
from engines.gunkimono.plan import Plan
from engines.gunkimono.tiles import decoded
from engines.plans import PlanDropped
from tests.support.gunkimono import position, with_seat_1_to_move
from tests.support.messages import labels, text

GAME = GAMES["gunkimono"]
FIRST = "Tile 1", "Elsewhere", "b1", "➡️ c1", "3 points + 3 points", "Draw unseen"
PLAYED = ["place P1C1 b1 c1", "score points points", "draw stack"]


async def ben_places_on(club, square):
    await club.press_old(club.ben, f"move:place S1 {square};score honor")


@pytest.mark.parametrize(
    ("square", "reason"), [("d3", None), ("a2", "b1 would now score 2, not 3."), ("b1", "support")]
)
async def test_a_turn_is_played_only_if_it_scores_no_less(club, square, reason):
    await club.deal(GAME, with_seat_1_to_move())
    waiting = await club.visit(club.aiko, *FIRST)
    await ben_places_on(club, square)
    assert (reason or "Played for you") in text(waiting)
    assert await club.moves_of(0) == ([] if reason else PLAYED)


@pytest.mark.parametrize(
    ("before", "now", "opening"),
    [
        ("I0 I0 I0 I0 I0", "I0 I0 I0 I0 I0", None),
        ("I0 I0 I0 I0 I0", "P0 P0 I0 I0 I0", None),
        ("I0 I0 I0 I0 I0", "P0 P0 P0 P0 P0", "more points"),
        ("I0 I0 I0 I0 I0", "C1. I0 I0 I0 I0", None),
        ("I0 I0 I0 I0 I0", "C1: I0 I0 I0 I0", "more honor"),
        ("I0 I0 I0 I0 I0", "I0#1 I0 I0 I0 I0", "stronghold has been built"),
        ("C0#0 I0 I0 I0 I0", "C0#0 I0 C0 C0 I0", None),
        ("C0#0 I0 I0 I0 I0", "C0#0 I0 C0 C0 C0", "your strongholds' groups"),
    ],
)
def test_a_plan_asks_again_once_a_better_turn_has_opened(before, now, opening):
    """It is for a tile in the top row, and only the bottom one changes."""

    def view(bottom):
        top = "A0 S0 A0 S0 A0\nS0 A0 S0 A0 S0\nA0 S0 A0 S0 A0"
        return position(f"{top}\n{bottom}", mine={"smalls": ()}).view(0)

    made = Plan.parse("place P1C1 a1 b1,score points points,1 1,0,").chosen_on(view(before))
    stored = Plan.parse(str(made))
    if opening is None:
        assert str(stored.follow(view(now))[0]) == "place P1C1 a1 b1"
    else:
        with pytest.raises(PlanDropped, match=opening):
            stored.follow(view(now))


async def test_a_second_turn_replaces_the_first(club):
    await club.deal(GAME, with_seat_1_to_move())
    await club.visit(club.aiko, *FIRST)
    hand = await club.visit(club.aiko, "Small", "🟧 Cavalry", "Elsewhere", "c2", "Cavalry 0→1")
    assert ("small Cavalry on c2" in text(hand), "b1" in text(hand)) == (True, False)


async def test_a_wanted_tile_that_has_left_the_row_is_mentioned(club):
    state = with_seat_1_to_move()
    await club.deal(GAME, replace(state, hands=(state.hands[0], (decoded("A1S1"),))))
    hand = await club.visit(club.aiko, *FIRST[:-1], "Draw 1")
    await club.press_old(club.ben, "move:place A1S1 c3 d3;score honor honor;draw 1")
    assert await club.moves_of(0) == PLAYED
    assert "The tile that you wanted had left the row" in text(hand)


async def test_the_summary_names_a_support_a_banner_and_an_exhausted_troop(club):
    await club.deal(GAME, with_seat_1_to_move(mine={"honor": (0, 0, 0, 15, 0)}))
    hand = await club.visit(club.aiko, "Tile 1", "Elsewhere", "b1", "⬅️ a1", "🟦 Infantry")
    await club.press(club.aiko, hand, next(x for x in labels(hand) if x.endswith("15→16🚩")))
    for label in ("Draw unseen", None):
        assert "small Infantry** as a support" in text(hand)
        assert re.search(r"takes a banner and \*\*exhausts Cavalry", text(hand))
        hand = label and await club.press(club.aiko, hand, label)


@pytest.mark.parametrize(
    ("building", "made"), [(["Not now"], "decline"), (["Cavalry at c1", "d1"], "build d1")]
)
async def test_someone_who_has_declined_a_stronghold_can_still_plan(club, building, made):
    await club.deal(GAME, with_seat_1_to_move(mine={"honor": (6,) * 5}))
    await club.visit(club.aiko, *FIRST[:-1], *building, FIRST[-1])
    await ben_places_on(club, "d3")
    assert await club.moves_of(0) == [*PLAYED[:2], made, PLAYED[2]]


async def test_a_stronghold_that_would_pay_less_drops_the_turn(club):
    await club.deal(GAME, with_seat_1_to_move(mine={"honor": (6,) * 5}))
    choices = "Small", "🟩 Archers", "Elsewhere", "b3", "2 points", "Elsewhere", "d1"
    hand = await club.visit(club.aiko, *choices)
    await ben_places_on(club, "d2")
    assert "would now pay 0, not 1" in text(hand)


@pytest.mark.parametrize(("square", "made"), [("d3", PLAYED[0]), ("b1", "place C1 c2")])
async def test_a_stored_plan_with_alternatives_runs_as_it_did(club, square, made):
    await club.deal(GAME, with_seat_1_to_move())
    stored = f"{','.join(PLAYED[:2])},3 3,0,;place C1 c2,score honor,1,0,"
    await club.change(lambda table: table.with_seat(0, plan=stored))
    assert "Or else" in text(await club.hand(club.aiko))
    await ben_places_on(club, square)
    assert (await club.moves_of(0))[0] == made


async def test_a_tile_that_has_been_placed_is_out_of_the_hand_while_drawing(club):
    await club.deal(GAME, with_seat_1_to_move())
    await club.slash(club.aiko, "settings", display="text")
    held = [text(await club.visit(club.aiko, *taps)) for taps in (FIRST[:1], FIRST[:-1])]
    assert ["Your tiles: " in words for words in held] == [True, False]
