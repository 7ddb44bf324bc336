import json
import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from bot.screens.hand import Showing, hand_screen
from cogs.gunkimono import marks
from engines.catalog import GAMES
from engines.gunkimono.board import Phase
from engines.gunkimono.moves import Reward, Score
from engines.gunkimono.tiles import TROOPS, code, decoded
from tests.support.gunkimono import position
from tests.support.messages import alts, labels, notification, onward, text
from tests.support.screens import presenter_of, without_drawing
from tests.support.sitting import PEOPLE, Sitting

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
    hand = await club.deal(GAME, position(FIELD, "P1C1 A1S1"))
    table = deepcopy(club.table)
    assert "A: Spearmen on b2 and Cavalry on c2." in alts(await clicks(club, hand, "Tile 1"))
    assert "**A:** 3+3 points or 2+1 honor · income: Ben\xa0−1\n" in text(hand)
    await clicks(club, hand, "A")
    await club.restart()
    await clicks(club, hand, "Spearmen 0→2 + 3 points")
    assert (club.table, (await club.stored()).moves) == (table, ())
    assert all(tiles in alts(hand) for tiles in ("Your tiles: 1: ", "The row: 1: "))
    await clicks(club, hand, "Draw unseen")
    assert await club.moves_of(0) == ["place P1C1 b2 c2", "score honor points", "draw stack"]
    assert club.table.ping_user_ids == [club.ben.id]


@pytest.mark.parametrize(("confirmations", "more"), [("off", []), ("on", ["Confirm"])])
async def test_a_small_tile_is_played_by_its_scoring(club, confirmations, more):
    await club.slash(club.aiko, "settings", confirmations=confirmations)
    hand = await club.deal(GAME, position(FIELD))
    for label in ("Small", "🟧 Cavalry", "A", "3 points", *more):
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
    assert len(set(squares)) == len(squares)
    assert [max(mark.worth([reward] * 2) for mark in found) for reward in Reward] == [7, 4]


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
    for label in ("Tile 1", "A", "3 points", "Spearmen at a1: pays 2", "a2"):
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
    assert "🚩 takes a banner" in text(hand)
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
    _, held, _row, honor, *_ = text(hand).splitlines()
    assert held.startswith("**You hold:** 1: Spearmen 1 + Cavalry 1")
    assert "Cavalry 4 and Samurai 5" in honor
    for label in ("Tile 1", "A"):
        assert "d3 Samurai" not in text(hand)
        board = text(await club.press(club.aiko, hand, "Board"))
        assert ("d3 Samurai" in board, "Strongholds: b3" in board) == (True, True)
        await clicks(club, hand, label)
    assert "Cavalry 4 and Samurai 5" in alts(club.table)


async def test_the_lobby_says_that_the_board_is_kamons_own(club):
    await club.lobby(GAME)
    assert "The board and the mix of tiles are Kamon's own." in text(club.table)


CUT = """
    P0   A0 C0 C0 C0 C0
    S0   I0 S0 P0 A0 C0#1
    I0#0 S0 A0 S0 P0 C0
"""


async def test_a_cut_leads_the_story_and_the_ping_of_whoever_it_was_done_to(club):
    hand = await club.deal(GAME, position(CUT, "A1S1", players=3))
    await clicks(club, hand, "Tile 1", "Elsewhere", "Column f", "f1", "⬅️ e1", "1 point", "Draw")
    assert "left. Aiko cut your stronghold from 5 to 1. " in notification(club.table)
    assert "> -# **Aiko cut your stronghold from 5 to 1.** Aiko scored" in text(
        await club.hand(club.ben)
    )
    assert "> -# Aiko cut Ben's stronghold from 5 to 1. " in text(await club.hand(club.cleo))
    assert "> -# You cut Ben's stronghold from 5 to 1. You scored" in text(hand)


@without_drawing()
def test_every_mark_gives_what_it_does_and_no_two_do_the_same():
    """Each fact is read from the screen, and checked by playing the mark for honor."""
    sitting, seen = Sitting.started(GAME, 3, stack="full"), Counter()
    while (table := sitting.table).is_open:
        state, seat = table.state, table.to_move
        for tile in () if state.mid_turn else state.hands[seat][:1]:
            screen = hand_screen(table, presenter_of(GAME.id), seat, Showing(f"tile {code(tile)}"))
            facts = dict(re.findall(r"\*\*([A-D]):\*\* (.*)", screen.blocks[2]))
            assert len(set(facts.values())) == len(facts) > 0
            legal = [
                p for p in state.board.placements([tile], every_support=False) if p.tile == tile
            ]
            for letter, mark in marks.marked(state.board, legal).items():
                old, placed = state.board, state.play(mark.place)
                new = placed.play(Score((Reward.HONOR,) * 2)).board
                names = ["You" if n == seat else PEOPLE[n].name for n in range(3)]
                changes = [(names[n], new.income(n) - old.income(n)) for n in range(3)]
                earned = new.strongholds_owed * (new.phase is Phase.BUILD)
                expected = {
                    "banner": len(new.armies[seat].banners) - len(old.army.banners),
                    "stronghold": earned - old.strongholds_owed,
                }
                for noun, count in expected.items():
                    assert re.findall(rf"(\d) {noun}", facts[letter]) == [str(count)][:count]
                told = re.findall(r"([A-Z]\w+)\s([+-]\d+)", facts[letter].replace("−", "-"))
                assert [(name, int(n)) for name, n in told] == [c for c in changes if c[1]]
                assert ("support" in facts[letter]) == (mark.place.support is not None)
                seen += Counter(expected) + Counter(income=len(told))
        sitting.play(GAME.computer_move(table.view(seat), sitting.rng))
    assert seen.keys() == {"banner", "stronghold", "income"}


async def test_another_tiles_marks_are_one_tap_away_with_all_that_a_choice_needs_in_view(club):
    hand = await club.deal(GAME, position(CUT, "A1S1 I1P2"))
    await clicks(club, hand, "Tile 1", "Tile 2")
    assert re.match(r"A: Infantry on .. and Spearmen on", alts(hand))
    assert "The row: 1: " in alts(hand)
    assert "Ben has an income of 5, and this honor: Infantry 0, " in alts(hand)


async def test_a_button_that_ends_the_turn_or_spends_the_last_small_tile_says_so(club):
    hand = await club.deal(GAME, position(FIELD, mine={"smalls": (TROOPS[3],)}))
    await clicks(club, hand, "Small", "🟧 Cavalry", "A")
    assert labels(hand)[:2] == ["3 points ✓", "Cavalry 0→1 ✓"]
    assert "✓ ends your turn" in text(hand)
    await clicks(club, await club.hand(club.aiko), "Tile 1", "Elsewhere", "b1")
    (hand,) = club.private(club.aiko)
    await clicks(club, hand, "⬅️ a1, support")
    assert ("spends your **small Cavalry**" in text(hand), "✓" in str(labels(hand))) == (
        True,
        False,
    )


async def test_two_strongholds_are_told_as_two(club):
    hand = await club.deal(GAME, position("I0 I0 A0 C0\nP0 S0 P0 C0", mine={"honor": (12,) * 5}))
    await clicks(club, hand, "Tile 1", "A")
    await clicks(club, hand, onward(hand)[0])
    assert "earned 2 strongholds" in text(hand)
    while "Your turn" in text(hand):
        await clicks(club, hand, onward(hand)[0])
    assert "That won 2 strongholds." in text(club.table)


async def test_the_place_that_a_hint_names_is_drawn(club):
    await club.start(GAME, [club.aiko])
    hand = await club.press(club.aiko, await club.hand(club.aiko), "Hint")
    squares = re.findall(r" on (..)", re.search(r"Try (.*)", text(hand))[1])
    assert re.findall(r" on (..)", alts(hand).partition(".")[0]) == squares


async def test_a_rematch_takes_the_new_components_and_keeps_the_options(club):
    old = json.loads((Path(__file__).parents[1] / "recorded/gunkimono.json").read_text())["options"]
    await club.lobby(GAME, [club.aiko, club.ben], honor="tile", stack="short")
    await club.change(lambda t: replace(t, options=t.options | {"components": old["components"]}))
    await club.press(club.aiko, club.table, "Start")
    assert (await club.stored()).view(None).board.rules.printed[0] == "IAPCSIA"
    await club.fast_forward()
    await club.press(club.aiko, club.table, "Rematch")
    assert (await club.stored()).options == GAME.full_options({"honor": "tile", "stack": "short"})
