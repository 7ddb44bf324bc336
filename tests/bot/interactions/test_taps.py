"""A tap means what its player saw."""

from dataclasses import replace

from benchmarks.routes import buttons
from bot.gamekit import controls
from bot.runtime.hints import Hint
from bot.screens.hand import HINTED_MOVE, Showing
from engines.catalog import GAMES
from tests.support import kobayakawa, krass_kariert
from tests.support.messages import labels, onward, text
from tests.support.screens import without_drawing
from tests.support.sitting import Sitting

KOBAYAKAWA, DUEL, KARIERT = GAMES["kobayakawa"], GAMES["elements"], GAMES["krass-kariert"]
TOO_SOON = "only just changed"


async def test_two_taps_on_draw_do_not_discard_and_the_second_does_not_restart_the_count(club):
    hand = await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.press(club.aiko, hand, "Draw")
    await club.wait(seconds=0.3)
    assert TOO_SOON in text(await club.press_at_once(club.aiko, hand, "Discard"))
    assert await club.moves_of(0) == ["draw"]
    await club.wait(seconds=0.3)
    await club.press_at_once(club.aiko, hand, "Discard 3")
    assert await club.moves_of(0) == ["draw", "discard 3"]


async def test_the_same_buttons_in_a_new_position_are_new_buttons(club):
    state = DUEL.start(2, b"1")
    hands = (1, 1, 2, 2, 6, 6), (6, 6, 6, 6, 5, 5)
    state = replace(state, hands=hands, board=replace(state.board, to_move=0))
    hand = await club.deal(DUEL, state)
    await club.visit(club.ben, "Play 5")
    await club.press(club.aiko, hand, "Play 1")
    await club.visit(club.ben, "Play 5")
    before = labels(await club.hand(club.aiko)), len(await club.movers())
    hand = await club.visit(club.aiko, "Play 2")
    assert (labels(hand), len(await club.movers())) == (before[0], before[1] + 2)
    assert TOO_SOON in text(await club.press_at_once(club.aiko, hand, "Play 2"))
    assert len(await club.movers()) == before[1] + 2


async def test_no_move_is_made_on_a_hand_that_has_just_changed_under_the_thumb(club, game):
    await club.start(game, list(club.members.values())[: game.player_counts[0]])
    await club.fast_forward(lambda moves: moves[0], until=club.aiko)
    hand = await club.hand(club.ben)
    await club.wait(seconds=5)
    await club.fast_forward(lambda moves: moves[0], until=club.ben)
    before = await club.movers()
    while TOO_SOON not in text(hand):
        shown = labels(hand)
        await club.press_at_once(club.ben, hand, onward(hand)[0])
    assert (await club.movers(), labels(hand)) == (before, shown)


async def test_an_edit_that_leaves_the_buttons_alone_refuses_no_tap(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    hand = await club.hand(club.cleo)
    await club.visit(club.aiko, "Replace")
    assert "Aiko replaced" in text(hand)
    assert "Your plan" in text(await club.press_at_once(club.cleo, hand, "Replace"))


async def test_a_tap_is_accepted_after_a_restart_and_so_is_one_that_only_shows_something(club):
    hand = await club.deal(KOBAYAKAWA, kobayakawa.position())
    assert "Rules" in labels(await club.press_at_once(club.aiko, hand, "More"))
    await club.restart()
    await club.press_at_once(club.aiko, hand, "Draw")
    assert await club.moves_of(0) == ["draw"]


async def test_two_taps_on_resign_do_not_give_up_the_daily_deal(club):
    more = await club.press(club.aiko, await club.slash(club.aiko, "daily"), "More")
    question = await club.press(club.aiko, more, "Resign")
    assert TOO_SOON in text(await club.press_at_once(club.aiko, question, "Yes, resign"))
    assert (await club.stored()).is_open
    assert "have resigned" in text(await club.press(club.aiko, question, "Yes, resign"))


async def test_nor_do_two_delete_anybodys_data(club):
    question = await club.press(club.aiko, await club.slash(club.aiko, "privacy"), "Delete my data")
    assert TOO_SOON in text(await club.press_at_once(club.aiko, question, "Yes"))


@without_drawing()
def test_with_confirmations_on_no_button_of_a_hand_or_hint_makes_a_move_unseen(game):
    """In Gunkimono the draw is itself made from the turn's preview."""
    sitting, kinds = Sitting.started(game, game.player_counts[0], **game.full_options({})), set()
    direct = controls.MOVE.word, controls.COMMIT.word, HINTED_MOVE.word
    while (table := sitting.table).is_open:
        seat, move = table.to_move, str(sitting.rng.choice(table.state.legal_moves()))
        seats = (s if n == seat else replace(s, person=None) for n, s in enumerate(table.seats))
        alone = replace(table, seats=tuple(seats))
        if not (game.id == "gunkimono" and table.state.mid_turn):
            offered = buttons(alone, seat, Showing(hint=Hint(0, (), move, 0.5), previews=True))
            offered += buttons(table, int(not seat), Showing(previews=True))
            assert "Use this move" in [button.label for button in offered]
            assert [button.label for button in offered if button.action.word in direct] == []
            kinds.add(move.split()[0])
        sitting.play(move)
    assert kinds >= {KARIERT: {"reserve", "insert"}, KOBAYAKAWA: {"fight"}}.get(game, set())


async def test_a_reserve_is_previewed_in_its_gap(club):
    await club.deal(KARIERT, krass_kariert.position("12 1", "3 5 9 9", "1"))
    await club.visit(club.aiko, "Single 12")
    await club.slash(club.ben, "settings", confirmations="on", display="text")
    preview = await club.visit(club.ben, "Take 4")
    assert ("3 4 5 9 9" in text(preview), await club.moves_of(1)) == (True, [])
    await club.press(club.ben, preview, "Confirm")
    assert await club.moves_of(1) == ["reserve 4 at 2"]


async def test_a_second_tap_on_the_last_move_opens_no_rematch(club):
    await club.start(DUEL, [club.aiko])
    hand = await club.hand(club.aiko)
    await club.fast_forward()
    assert TOO_SOON in text(await club.press_at_once(club.aiko, hand, "Rematch"))
