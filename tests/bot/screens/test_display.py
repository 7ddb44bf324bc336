"""More, the text display, confirmations, and where things stand on a screen."""

import re

import pytest

from bot.messages.blocks import in_words, length
from engines.catalog import GAMES
from tests.support import gallery, kobayakawa, krass_kariert
from tests.support.messages import (
    GALLERY,
    SELECT,
    TEXT,
    alts,
    controls,
    labels,
    parts,
    text,
)
from tests.support.screens import without_drawing

KOBAYAKAWA, ELEMENTS, KARIERT = GAMES["kobayakawa"], GAMES["elements"], GAMES["krass-kariert"]
READING = ["Rules", "Log", "As text", "Fair deals"]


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
    whole = await club.as_text(club.aiko)
    assert whole.startswith("**You hold:**")
    assert whole.partition("\n**Row:**")[0] in text(hand)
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


@pytest.mark.parametrize("confirms", [False, True])
async def test_a_move_is_made_by_its_tap_unless_its_player_wants_previews(club, confirms):
    if confirms:
        await club.press(club.aiko, await club.slash(club.aiko, "settings"), "Confirm each move")
    hand = await club.deal(KARIERT, krass_kariert.position("2 9 X", "3 5", "6 1"))
    await club.press(club.aiko, hand, "Single 2")
    assert ("Confirm" in labels(hand), await club.moves_of(0) == []) == (confirms, confirms)


@pytest.mark.parametrize(("label", "moves"), [("Play", 1), ("Give up", 0)])
async def test_giving_up_still_asks(club, label, moves):
    await club.start(ELEMENTS)
    await club.turn()
    await club.visit(await club.awaited(), label)
    assert len(await club.movers()) == 1 + moves


async def test_a_warning_stands_right_above_the_controls(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    hand = await club.press_old(club.aiko, "move:fight")
    _, picture, words, _moves, _last = hand.components
    assert (picture["type"], words["type"]) == (GALLERY, TEXT)
    assert words["content"].endswith("⚠️ You must draw a card or replace the Kobayakawa.")


async def test_a_menu_that_returns_after_back_has_a_new_identity(club):
    home, identities = await club.slash(club.aiko, "help"), set()
    for _ in range(3):
        identities.add(parts(home, SELECT)[0]["id"])
        page = next(choice for choice in controls(home) if choice.value)
        await club.press(club.aiko, await club.press(club.aiko, home, page), "Back")
    assert len(identities) == 3


async def test_deleting_a_servers_data_keeps_a_choice_of_display(club):
    await club.slash(club.aiko, "settings", display="text")
    await club.slash(club.ben, "settings", confirmations="on")
    await club.eraser.store.delete_server(12345)
    aiko, ben = (await club.store.preferences.load([club.aiko.id, club.ben.id])).values()
    assert (aiko.text_display, ben.confirms) == (True, True)


def test_the_text_display_spells_out_its_signs_and_keeps_to_the_limit(monkeypatch):
    monkeypatch.setattr(gallery, "NAMES", ["*" * 31 + letter for letter in "abcde"])
    with without_drawing():
        for kind, make in gallery.whole_game(GAMES["gunkimono"], range(1, 6), 1):
            if kind.startswith(("step", "turn", "replay")):
                words = [block for block in in_words(make.screen).blocks if isinstance(block, str)]
                assert sum(map(length, words)) <= 4000
                assert ("g8 Infantry" in "".join(words)) <= (kind == "replay")
                assert "^" not in "".join(words)


async def test_the_alt_text_of_a_table_gives_each_players_figures(club, game):
    await club.start(game)
    for message, aiko in ((club.table, "Aiko"), (await club.hand(club.aiko), "You")):
        assert all(re.search(rf"{name}: [^.]*\d", alts(message)) for name in (aiko, "Ben"))
