"""More, the text display, confirmations, and where things stand on a screen."""

import pytest

from bot.messages.blocks import in_words, length
from engines.catalog import GAMES
from tests.support import gallery, kobayakawa, krass_kariert
from tests.support.messages import GALLERY, SELECT, TEXT, control, labels, onward, parts, text
from tests.support.screens import without_drawing

KOBAYAKAWA, ELEMENTS, KARIERT = GAMES["kobayakawa"], GAMES["elements"], GAMES["krass-kariert"]
READING = ["Rules", "Log", "As text"]


async def test_a_running_table_has_play_and_more_and_more_only_what_one_may_do(
    club, game, moderator
):
    await club.start(game)
    assert labels(club.table) == ["Play", "More"]
    offers = {
        await club.awaited(): ["Resign"],
        await club.other(): ["Give more time", "Resign"],
        club.dario: [],
        moderator: ["End table", "Aiko", "Ben"],
    }
    for member, deeds in offers.items():
        more = await club.more(member)
        assert (more.is_ephemeral, labels(more)) == (True, READING + deeds)


async def test_each_phase_can_be_played_in_the_text_display(club, game):
    await club.slash(club.aiko, "settings", display="text")
    await club.start(game, [club.aiko])
    hand = club.private(club.aiko)[-1]
    held = club.services.presenters[game.id].open_hand((await club.stored()).view(0)).words
    assert f"**You hold:** {held}" in text(hand)
    assert await club.as_text(club.aiko) in text(hand)
    assert "You hold" not in await club.as_text(club.dario)

    async def look():
        assert not any(parts(message, GALLERY) for message in club.private(club.aiko))

    async for _ in club.each_phase():
        _, hand, choice = await club.ready_to_move()
        await look()
        await club.press(club.aiko, hand, choice)
        await look()
    await club.press(club.aiko, club.table, "Replay")
    await club.slash(club.aiko, f"{game.id} learn")
    await look()
    assert "Place 1: " in await club.as_text()


async def test_with_confirmations_off_a_choice_is_played_at_once_and_only_once(club):
    await club.slash(club.aiko, "settings", confirmations="off")
    hand = await club.deal(KARIERT, krass_kariert.position("2 9 X", "3 5", "6 1"))
    assert "Confirm" in labels(await club.press(club.aiko, hand, "Single 12"))  # it has a choice
    play = control(await club.press(club.aiko, hand, "Back"), "Single 2")
    for _ in range(2):
        assert "⚠️" not in text(await club.press_late(club.aiko, hand, play))
    assert await club.moves_of(0) == ["play 2 at 1"]


@pytest.mark.parametrize(("label", "moves"), [("Play", 1), ("Give up", 0)])
async def test_with_confirmations_off_giving_up_still_asks(club, label, moves):
    await club.start(ELEMENTS)
    await club.turn()
    await club.slash(member := await club.awaited(), "settings", confirmations="off")
    await club.visit(member, label)
    assert len(await club.movers()) == 1 + moves


async def test_a_warning_stands_right_above_the_controls(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    hand = await club.press_old(club.aiko, "move:fight")
    (box,) = hand.components
    _, picture, words, _ = box["components"]
    assert (picture["type"], words["type"]) == (GALLERY, TEXT)
    assert words["content"].endswith("⚠️ You must draw a card or replace the Kobayakawa.")


async def test_a_menu_that_returns_after_back_has_a_new_identity(club):
    hand = await club.deal(KARIERT, krass_kariert.position("2 9", "3 5", "6 1"))
    identities = set()
    for _ in range(3):
        identities.add(parts(hand, SELECT)[0]["id"])
        await club.press(club.aiko, await club.press(club.aiko, hand, onward(hand)[0]), "Back")
    assert len(identities) == 3


async def test_deleting_a_servers_data_keeps_a_choice_of_display(club):
    await club.slash(club.aiko, "settings", display="text")
    await club.slash(club.ben, "settings", confirmations="off")
    await club.eraser.store.delete_server(12345)
    aiko, ben = (await club.store.preferences.load([club.aiko.id, club.ben.id])).values()
    assert (aiko.text_display, ben.confirms) == (True, False)


def test_the_text_display_has_the_board_at_every_step_and_keeps_to_the_limit(monkeypatch):
    monkeypatch.setattr(gallery, "NAMES", ["*" * 31 + letter for letter in "abcde"])
    with without_drawing():
        for kind, make in gallery.whole_game(GAMES["gunkimono"], range(1, 6), 1):
            if kind.startswith(("step", "turn", "replay")):
                words = [block for block in in_words(make.screen).blocks if isinstance(block, str)]
                assert sum(map(length, words)) <= 4000
                assert "g8 " in "".join(words) or "Banners left" in "".join(words)


async def test_a_preview_with_a_warning_is_never_skipped(club):
    await club.slash(club.ben, "settings", confirmations="off")
    await club.deal(KARIERT, krass_kariert.position("Draw 9", "3 5", "6 1"))
    await club.visit(club.aiko, "Draw", "Confirm")
    assert "played Draw" in await club.as_text()
    assert "must **draw 3**" in text(await club.visit(club.ben, "Single 3"))
