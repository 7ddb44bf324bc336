import pytest

from bot.gamekit.scene import Player, Scene
from bot.messages.language import language
from engines.catalog import GAMES
from tests.support.games import after
from tests.support.krass_kariert import cards, position
from tests.support.messages import alts, controls, labels, onward, text
from tests.support.screens import presenter_of, without_drawing

GAME = GAMES["krass-kariert"]


def moves(hand):
    return [control.label for control in onward(hand)]


async def test_up_to_six_plays_are_buttons_and_one_tap_makes_one(club):
    hand = await club.deal(GAME, position("3 7 7 12 3", "1", "1"))
    assert moves(hand) == ["Pair 7-7", "Single 3, left", "Single 3, right", "Single 7", "Single 12"]
    await club.press(club.aiko, hand, "Single 3, right")
    assert await club.moves_of(0) == ["play 3 at 5"]


async def test_so_are_more_if_they_are_all_of_one_kind(club):
    hand = await club.deal(GAME, position("1 3 5 7 9 11 2 4", "1", "1"))
    assert moves(hand) == [f"Single {card}" for card in (1, 3, 5, 7, 9, 11, 2, 4)]


async def test_with_more_the_kind_comes_first_and_an_x_asks_for_its_number(club):
    hand = await club.deal(GAME, position("3 7 8 10 9 5 X", "1", "1"))
    assert moves(hand)[-1] == "Singles…"
    assert labels(await club.press(club.aiko, hand, "Play 5-X…"))[:3] == [
        "Pair 5-5",
        "Run 5-6",
        "Run 5-4",
    ]
    await club.press(club.aiko, hand, "Run 5-4")
    assert await club.moves_of(0) == ["play 5-4 at 6"]


@pytest.mark.parametrize(("last", "draws"), [("9", True), ("Stop", True), ("Draw", False)])
async def test_a_preview_keeps_what_is_to_beat_and_warns_of_drawing(club, last, draws):
    await club.deal(
        GAME, after(position("Draw 1", "5 2", last), GAME, "play Draw at 1", "play 5 at 1")
    )
    await club.slash(club.cleo, "settings", confirmations="on")
    hand = await club.hand(club.cleo)
    await club.press(club.cleo, hand, labels(hand)[0])
    assert ("must **draw 3**" in text(hand), "empties your hand" in text(hand)) == (
        draws,
        not draws,
    )
    assert "To beat: Single 5" in alts(hand)


@pytest.mark.parametrize(
    ("taps", "after_it"),
    [
        (["Take 4"], "3 4 5 9 9"),
        (["Other gap", "E"], "3 5 9 9 4"),
        (["Other gap", "Take 8", "A"], "8 3 5 9 9"),
    ],
)
async def test_a_reserve_makes_something_in_one_tap_and_any_gap_is_one_more(club, taps, after_it):
    hand = await club.deal(GAME, after(position("12 1", "3 5 9 9", "1"), GAME, "play 12 at 1"))
    assert moves(hand)[1:] == ["Take 4", "Take 8", "Other gap…"]
    assert "Take 4 (between 3 and 5, as card 2). Take 8 (between 5 and 9, as card 3)." in alts(hand)
    assert after_it in alts(await club.visit(club.ben, *taps))


async def test_gaps_are_told_by_their_neighbours_and_by_what_they_make(club):
    await club.deal(GAME, after(position("12 1", "3 5 9 9", "1"), GAME, "play 12 at 1"))
    told = alts(await club.visit(club.ben, "Other gap"))
    assert "B: between 3 and 5, as card 2. That makes Run 3-4-5. " in told
    assert told.endswith("D: between 9 and 9, as card 4. E: after the last card.")


@pytest.mark.parametrize(("lives", "news"), [(1, "That costs a life"), (0, "Everyone else wins")])
async def test_a_bust_is_announced(club, lives, news):
    hand = await club.deal(
        GAME, position("5 1", "4", "9", reserves=((), (), ()), lives=(lives,) * 3)
    )
    await club.press(club.aiko, hand, "Single 5")
    assert "Ben went bust" in alts(club.table)
    assert news in alts(club.table)


async def test_a_lobby_opens_with_one_life_and_the_rulebooks_three_are_a_tap_away(club):
    await club.lobby(GAME, [club.aiko, club.ben], computers=1)
    assert (await club.stored()).options == {"lives": 1}
    (full,) = (c for c in controls(club.table) if c.label == "Full game: 3 lives")
    assert "Only the host" in text(await club.press(club.ben, club.table, full))
    await club.press(club.aiko, club.table, full)
    await club.press(club.ben, club.table, "Start")
    assert (full.value, (await club.as_text()).count("3 lives")) == (None, 3)
    await club.slash(club.cleo, "krass-kariert start", length="full")
    assert (await club.stored()).options == GAME.full_options({}) == {"lives": 3}


async def test_a_drawn_card_goes_in_any_gap_in_one_tap(club):
    state = after(position("Draw 1", "Stop 2", "3"), GAME, "play Draw at 1", "play Stop at 1")
    hand = await club.deal(GAME, state)
    assert moves(hand) == ["A", "B"]
    assert "in order: 1 2." in alts(await club.press(club.ben, hand, "A"))


@pytest.mark.parametrize(
    ("code", "stop", "draw"), [("de", "Stopp", "Zieh-3"), ("ja", "ストップ", "ドロー")]
)
def test_stop_and_draw_are_translated_in_labels_and_not_in_notation(code, stop, draw):
    say = language(code)
    state = position("1 2", "Stop", "3", reserves=(cards("Draw"),) * 3)
    view = after(state, GAME, "play 1 at 1").view(1)
    scene = Scene(view, tuple(Player(n, "P") for n in range(3)), say)
    with without_drawing():
        plays, reserves = presenter_of(GAME.id).speaking(say).hand(scene, None, None).moves
    (play,), (reserve, _) = plays.buttons, reserves.buttons
    assert (stop in play.label, play.action.detail) == (True, "play Stop at 1")
    assert (draw in reserve.label, reserve.action.detail) == (True, "reserve Draw at 1")


async def test_the_hand_shows_what_has_been_played_in_this_round_and_tells_the_last_trick(club):
    state = position("12 X 1", "5 Stop 2", "9 3")
    moves = "play 12 at 1", "reserve 4 at 1", "reserve 4 at 1", "play 7 at 1", "play Stop at 3"
    hand = await club.deal(GAME, after(state, GAME, *moves))
    assert "Played in this round: Stop X 12." in alts(hand)
    assert "Aiko led Single 7 (X as 7). You played Stop." in text(hand)
