import pytest

from bot.gamekit.scene import Player, Scene
from bot.messages.blocks import Screen
from bot.messages.language import ENGLISH, language
from engines.catalog import GAMES
from tests.support.games import after
from tests.support.krass_kariert import cards, position
from tests.support.messages import SELECT, alts, control, controls, labels, parts, text
from tests.support.screens import actions_of, presenter_of, without_drawing

GAME = GAMES["krass-kariert"]
RICHEST = "5 6 4 5 6 X X 6 5 4 5 6 7 6 5 4 Stop Draw"


async def test_plays_are_named_as_players_say_them_and_show_what_they_leave(club):
    hand = await club.deal(GAME, position("3 7 8 10 9 7 X", "1", "1"))
    assert control(hand, "Run 8-10-9, cards 3–5").description.startswith(
        "Leaves 3 7 7 X · joins Triple"
    )
    assert [label for label in labels(hand) if label.endswith(("6–7", "card 7"))] == [
        "Pair 7-7 (X as 7), cards 6–7",
        "Single 12 (X as 12), card 7",
    ]
    preview = await club.press(club.aiko, hand, "Run 8-10-9")
    assert "leaves 3 7 7 X" in alts(preview)
    assert not (await club.stored()).moves
    await club.press(club.aiko, preview, "Confirm")
    assert "**Trick 1:** Aiko led Run 8-10-9" in text(await club.press(club.ben, club.table, "Log"))


def test_every_play_of_the_richest_hand_is_listed_or_one_step_on():
    state = position(RICHEST, "1", "1")
    presenter, scene = (
        presenter_of(GAME.id),
        Scene(state.view(0), tuple(Player(n, "P") for n in range(3)), ENGLISH),
    )

    def plays(chosen):
        with without_drawing():
            actions = actions_of(Screen(presenter.hand(scene, chosen, None)))
        return {action.detail for action in actions if action.detail}

    listed = plays(None)
    offered = set().union(*(plays(GAME.parse_move(play)) for play in listed))
    assert offered == set(map(str, state.legal_moves()))
    assert len(listed) < len(offered) / 2


@pytest.mark.parametrize(("last", "draws"), [("9", True), ("Stop", True), ("Draw", False)])
async def test_a_preview_keeps_what_is_to_beat_and_warns_of_drawing(club, last, draws):
    await club.deal(
        GAME, after(position("Draw 1", "5 2", last), GAME, "play Draw at 1", "play 5 at 1")
    )
    hand = await club.hand(club.cleo)
    play = next(choice for choice in controls(hand) if choice.value)
    assert (play.description == "Empties your hand") != draws
    await club.press(club.cleo, hand, play)
    assert ("must **draw 3**" in text(hand), "empties your hand" in text(hand)) == (
        draws,
        not draws,
    )
    assert "To beat: Single 5" in alts(hand)


async def test_gaps_are_named_by_their_neighbours_and_say_what_they_make(club):
    hand = await club.deal(GAME, after(position("12 1", "3 5 9 9", "1"), GAME, "play 12 at 1"))
    gaps = await club.press(club.ben, hand, "Reserve 4")
    assert [(c.label, c.description) for c in controls(gaps) if c.value] == [
        ("First, before 3 ★", "Makes Run 4-3-5"),
        ("Between 3 and 5, as card 2 ★", "Makes Run 3-4-5"),
        ("Between 5 and 9, as card 3 ★", "Makes Run 3-5-4"),
        ("Between 9 and 9, as card 4", "Splits Pair 9-9"),
        ("Last, after 9", ""),
    ]
    assert "3 4 5 9 9" in alts(await club.press(club.ben, gaps, "Between 3 and 5"))


@pytest.mark.parametrize(("lives", "news"), [(1, "That costs a life"), (0, "Everyone else wins")])
async def test_a_bust_is_announced(club, lives, news):
    hand = await club.deal(
        GAME, position("5 1", "4", "9", reserves=((), (), ()), lives=(lives,) * 3)
    )
    await club.press(club.aiko, await club.press(club.aiko, hand, "Single 5"), "Confirm")
    assert "Ben went bust" in alts(club.table)
    assert news in alts(club.table)


async def test_a_lobby_opens_with_one_life_and_the_rulebooks_three_are_a_tap_away(club):
    await club.lobby(GAME, [club.aiko, club.ben], computers=1)
    assert (await club.stored()).options == {"lives": 1}
    (full,) = (c for c in controls(club.table) if c.label == "Full game: 3 lives")
    assert "Only the host" in text(await club.press(club.ben, club.table, full))
    await club.press(club.aiko, club.table, full)
    await club.press(club.ben, club.table, "Start")
    assert (full.value, (await club.as_text()).count("♡3")) == (None, 3)
    await club.slash(club.cleo, "krass-kariert start", length="full")
    assert (await club.stored()).options == GAME.full_options({}) == {"lives": 3}


async def test_the_same_gap_can_be_chosen_twice_running(club):
    """A client keeps its selection unless the menu's identity changes."""
    state = after(position("Draw 1", "Stop 2", "3"), GAME, "play Draw at 1", "play Stop at 1")
    hand = await club.deal(GAME, state)
    (first,) = parts(hand, SELECT)
    (second,) = parts(await club.press(club.ben, hand, "First"), SELECT)
    assert first["id"] != second["id"]


@pytest.mark.parametrize(
    ("code", "stop", "draw"), [("de", "Stopp", "Zieh-3"), ("ja", "ストップ", "ドロー")]
)
def test_stop_and_draw_are_translated_in_labels_and_not_in_notation(code, stop, draw):
    say = language(code)
    state = position("1 2", "Stop", "3", reserves=(cards("Draw"),) * 3)
    view = after(state, GAME, "play 1 at 1").view(1)
    scene = Scene(view, tuple(Player(n, "P") for n in range(3)), say)
    with without_drawing():
        *_, plays, _, reserves = presenter_of(GAME.id).speaking(say).hand(scene, None, None)
    (play,), (reserve,) = plays.choices, reserves.buttons
    assert (stop in play.label, play.action.detail) == (True, "play Stop at 1")
    assert (draw in reserve.label, reserve.action.detail) == (True, "reserve Draw")
