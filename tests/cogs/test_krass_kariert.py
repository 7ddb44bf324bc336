import pytest

from engines.catalog import GAMES
from tests.support.games import after
from tests.support.krass_kariert import position
from tests.support.messages import SELECT, control, controls, labels, parts, text

GAME = GAMES["krass-kariert"]
RICHEST = "5 6 4 5 6 X X 6 5 4 5 6 7 6 5 4 Stop Draw"


async def test_plays_are_named_as_players_say_them_and_show_what_they_leave(club):
    hand = await club.deal(GAME, position("3 7 8 10 9 7 X", "1", "1"))
    assert control(hand, "Run 8-10-9, cards 3–5").description.startswith(
        "Leaves 3 7 7 X · joins Triple"
    )
    assert {"Pair 7-7 (X as 7), cards 6–7", "Run 7-8 (X as 8), cards 6–7"} <= set(labels(hand))
    preview = await club.press(club.aiko, hand, "Run 8-10-9")
    assert "Leaves 3 7 7 X" in text(preview)
    assert not (await club.stored()).moves
    await club.press(club.aiko, preview, "Confirm")
    assert "Aiko played Run 8-10-9" in text(club.table)


async def test_every_play_of_the_richest_hand_is_on_its_first_screen(club):
    state = position(RICHEST, "1", "1")
    hand = await club.deal(GAME, state)
    offered = [choice.action.removeprefix("draft:") for choice in controls(hand) if choice.value]
    assert sorted(offered) == sorted(map(str, state.legal_moves()))
    assert len(offered) > 75


async def test_gaps_are_named_by_their_neighbours_and_say_what_they_make(club):
    hand = await club.deal(GAME, after(position("12 1", "3 5 9 9", "1"), GAME, "play 12 at 1"))
    gaps = await club.press(club.ben, hand, "Take reserve 4")
    assert [(c.label, c.description) for c in controls(gaps) if c.value] == [
        ("First, before 3 ★", "Makes Run 4-3-5"),
        ("Between 3 and 5, as card 2 ★", "Makes Run 3-4-5"),
        ("Between 5 and 9, as card 3 ★", "Makes Run 3-5-4"),
        ("Between 9 and 9, as card 4", "Splits Pair 9-9"),
        ("Last, after 9", ""),
    ]
    assert "3 4 5 9 9" in text(await club.press(club.ben, gaps, "Between 3 and 5"))


@pytest.mark.parametrize(
    ("lives", "news"), [(1, "That costs **a life**"), (0, "**everyone else wins**")]
)
async def test_a_bust_is_announced(club, lives, news):
    hand = await club.deal(
        GAME, position("5 1", "4", "9", reserves=((), (), ()), lives=(lives,) * 3)
    )
    await club.press(club.aiko, await club.press(club.aiko, hand, "Single 5"), "Confirm")
    assert "**Ben went bust**" in text(club.table)
    assert news in text(club.table)


async def test_the_host_chooses_the_length(club):
    await club.lobby(GAME, [club.aiko, club.ben], computers=1)
    assert "Only the host" in text(await club.press(club.ben, club.table, "Short game"))
    await club.press(club.aiko, club.table, "Medium game")
    await club.press(club.ben, club.table, "Start")
    assert text(club.table).count("♡1") == 3


async def test_the_same_gap_can_be_chosen_twice_running(club):
    """A client keeps its selection unless the menu's identity changes."""
    state = after(position("Draw 1", "Stop 2", "3"), GAME, "play Draw at 1", "play Stop at 1")
    hand = await club.deal(GAME, state)
    (first,) = parts(hand, SELECT)
    (second,) = parts(await club.press(club.ben, hand, "First"), SELECT)
    assert first["id"] != second["id"]
