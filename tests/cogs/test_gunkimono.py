from copy import deepcopy

import pytest

from cogs.gunkimono import marks
from engines.catalog import GAMES
from engines.gunkimono.tiles import TROOPS, decoded
from tests.support.gunkimono import position
from tests.support.messages import alts, labels, onward, text

GAME = GAMES["gunkimono"]
FIELD = """
    P1. I0   A0 C0
    P0  S0   I0 C0
    A2. I0#1 I0 S0
"""
ON_B1_AND_C1 = "Tile 1", "Elsewhere", "b1", "➡️ c1"


async def clicks(club, hand, *wanted):
    for label in wanted:
        hand = await club.press(club.aiko, hand, label)
    return hand


def marked(field, tile="P1C1"):
    board = position(field, tile).board
    legal = [place for place in board.placements([decoded(tile)]) if place.tile == decoded(tile)]
    return list(marks.marked(board, legal).values())


async def test_a_marked_turn_takes_four_taps_and_shows_nothing_until_the_last(club):
    hand = await club.deal(GAME, position(FIELD))
    table = deepcopy(club.table)
    assert "B: Spearmen on b1 and Cavalry on c1." in alts(await clicks(club, hand, "Tile 1"))
    await clicks(club, hand, "B: 6 points/3 honor")
    await club.restart()
    await clicks(club, hand, "Spearmen 0→2 + 3 points")
    assert (club.table, (await club.stored()).moves) == (table, ())
    assert alts(hand).startswith("The row: 1: ")
    await clicks(club, hand, "Draw unseen")
    assert await club.moves_of(0) == ["place P1C1 b1 c1", "score honor points", "draw stack"]
    assert club.table.ping_user_ids == [club.ben.id]


@pytest.mark.parametrize(("confirmations", "more"), [("off", []), ("on", ["Confirm"])])
async def test_a_small_tile_is_played_by_its_scoring(club, confirmations, more):
    await club.slash(club.aiko, "settings", confirmations=confirmations)
    hand = await club.deal(GAME, position(FIELD))
    for label in ("Small", "🟧 Cavalry", "A: 3 points", "3 points", *more):
        assert await club.moves_of(0) == []
        await clicks(club, hand, label)
    assert len(await club.moves_of(0)) == 2


def test_marks_do_not_overlap_and_include_the_best_for_points_and_for_honor():
    found = marked("""
        P0  P0 P0 P0 I0
        I0  A0 I0 A0 S0
        S0  I0 S0 I0 A0
        C1: A0 I0 A0 S0
    """)
    squares = [square for mark in found for square in mark.place.squares]
    assert len(set(squares)) == len(squares) == 10
    assert [
        sum(half.points for half in found[0].yields),
        sum(h.honor for h in found[1].yields),
    ] == [7, 4]


def test_marks_include_what_grows_ones_own_stronghold_and_what_cuts_a_rivals():
    found = marked("""
        C0#0 I0 C0 C0 S0
        S0   A0 S0 I0 P0
        I0   S0 I0 S0 I0
        A0#1 A0 A0 A0 A0
    """)
    assert (found[0].income, max(mark.cut for mark in found)) == (3, 4)


async def test_back_retraces_every_step(club):
    hand = await club.deal(GAME, position(FIELD, mine={"honor": (6,) * 5}))
    screens = []
    for label in ("Tile 1", "B: ", "3 points", "Spearmen at a1: pays 2", "a2"):
        screens.append((text(hand), labels(hand)))
        await clicks(club, hand, label)
    del screens[-1]  # choosing a group and its square is one step
    while screens:
        assert (text(await clicks(club, hand, "Back")), labels(hand)) == screens.pop()


async def test_the_preview_shows_support_income_and_the_banner_warning_but_no_value(club):
    hand = await club.deal(GAME, position(FIELD, "P1C1 A1S1", mine={"honor": (0, 0, 15, 0, 0)}))
    await clicks(club, hand, "Tile 2", "Elsewhere", "a1", "➡️ b1", "🟫 Samurai")
    assert "**small Samurai** as a support" in text(await clicks(club, hand, onward(hand)[-1]))
    await clicks(club, hand, "Back", "Back", "Back", "Tile 1", "Elsewhere", "b2", "➡️ c2")
    assert "Income: Ben **2 → 1**" in text(hand)
    assert "**exhausts Spearmen**" in text(hand)
    assert "worth" not in text(await clicks(club, hand, "Spearmen 15→16🚩 + 3 points"))
    assert "Your new banner is worth" in text(await clicks(club, hand, "Draw"))
    assert "worth" not in text(club.table)


async def test_the_whole_position_can_be_read_as_text(club):
    await club.deal(GAME, position(FIELD))
    words = await club.as_text()
    assert "a3 Archers 2, 1 icon; b3 Infantry stronghold; c3 Infantry 0" in words
    assert "Strongholds: b3." in words


async def test_an_exhausted_troop_and_groups_that_pay_nothing_get_no_choices_of_their_own(club):
    mine = {"honor": (6, 6, 16, 6, 6), "banners": ((TROOPS[2], 0),)}
    hand = await club.deal(GAME, position(FIELD, mine=mine))
    await clicks(club, hand, *ON_B1_AND_C1)
    assert labels(hand) == ["3 points", "Cavalry 6→7", "Back"]
    await clicks(club, hand, "3 points")
    assert not [label for label in labels(hand) if "pays 0" in label]
    assert "a3" in labels(await clicks(club, hand, "Elsewhere"))


async def test_the_text_hand_leads_with_ones_own_tiles_and_has_the_grid_behind_a_button(club):
    await club.slash(club.aiko, "settings", display="text")
    hand = await club.deal(GAME, position(FIELD, mine={"honor": (1, 2, 3, 4, 5)}))
    _, held, honor, *_ = text(hand).splitlines()
    assert held.startswith("**You hold:** 1: Spearmen 1 + Cavalry 1")
    assert "Cavalry 4 and Samurai 5" in honor
    for label in ("Tile 1", "A: "):
        assert "d3 Samurai" not in text(hand)
        board = text(await club.press(club.aiko, hand, "Board"))
        assert ("d3 Samurai" in board, "Strongholds: b3" in board) == (True, True)
        await clicks(club, hand, label)
    assert "Cavalry 4 and Samurai 5" in alts(await club.more(club.dario))


async def test_the_lobby_says_that_the_board_is_kamons_own(club):
    await club.lobby(GAME)
    assert "The board and the mix of tiles are Kamon's own." in text(club.table)
