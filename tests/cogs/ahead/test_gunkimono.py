import re

import pytest

from engines.catalog import GAMES
from tests.support.gunkimono import with_seat_1_to_move
from tests.support.messages import labels, text

GAME = GAMES["gunkimono"]
FIRST = "🟨 Spearmen 1", "b1", "→ c1", "3 points + 3 points", "Draw from"
PLAYED = ["place P1C1 b1 c1", "score points points", "draw stack"]


async def ben_places_on(club, square):
    await club.visit(club.ben, "🟫 Small Samurai", square, "1 honor", "Confirm")


@pytest.mark.parametrize(
    ("square", "reason"), [("d3", None), ("a2", "b1 would now score 2, not 3."), ("b1", "support")]
)
async def test_a_turn_is_played_only_if_it_scores_no_less(club, square, reason):
    await club.deal(GAME, with_seat_1_to_move())
    waiting = await club.visit(club.aiko, *FIRST)
    await ben_places_on(club, square)
    assert (reason or "Played for you") in text(waiting)
    assert await club.moves_of(0) == ([] if reason else PLAYED)


@pytest.mark.parametrize(("square", "made"), [("d3", PLAYED[0]), ("b1", "place C1 c2")])
async def test_an_alternative_is_played_if_the_turn_is_spoilt_and_a_third_replaces_the_last(
    club, square, made
):
    await club.deal(GAME, with_seat_1_to_move())
    await club.visit(club.aiko, *FIRST)
    for where in ("c2", "a3", "b3"):
        hand = await club.visit(club.aiko, "🟧 Small Cavalry", where, "1 honor", "Confirm")
    assert (text(hand).count("Or else"), "a3" in text(hand)) == (2, False)
    await ben_places_on(club, square)
    assert (await club.moves_of(0))[0] == made


async def test_the_summary_names_a_support_a_banner_and_an_exhausted_troop(club):
    await club.deal(GAME, with_seat_1_to_move(mine={"honor": (0, 0, 0, 15, 0)}))
    hand = await club.type(club.aiko, await club.hand(club.aiko), "Type", squares="b1 a1")
    await club.press(club.aiko, hand, next(x for x in labels(hand) if x.endswith("1 honor 🚩")))
    for label in ("Draw from", None):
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
    hand = await club.visit(
        club.aiko, "🟩 Small Archers", "b3", "2 points", "Cavalry at d1", "d1", "Confirm"
    )
    await ben_places_on(club, "d2")
    assert "would now pay 0, not 1" in text(hand)


async def test_a_plan_of_the_first_release_runs_as_it_did(club):
    await club.deal(GAME, with_seat_1_to_move())
    old = f"plan:{','.join(PLAYED[:2])},3 3,0,"
    assert "⚠️" not in text(await club.press_old(club.aiko, old))
    await ben_places_on(club, "d3")
    assert await club.moves_of(0) == PLAYED
