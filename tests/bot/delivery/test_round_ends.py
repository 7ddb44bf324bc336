"""In a table's own thread, each round's end stays."""

import pytest

from engines.catalog import GAMES
from tests.support.messages import labels

SILENT = 1 << 12


async def play(club, game, *, thread, pace="day"):
    computers = game.player_counts[0] - 2
    await club.slash(club.aiko, f"{game.id} start", computers=computers, thread=thread, pace=pace)
    club.channel = (*club.channel.threads, club.channel)[0]
    await club.press(club.ben, club.table, "Join")
    await club.press(club.aiko, club.table, "Start")
    await club.fast_forward(stop_before=lambda state, _: state.round == 2)
    await club.restart()
    await club.fast_forward()
    return [message for message in club.public() if not labels(message)]


async def test_each_is_posted_once_and_silently_with_its_picture(club, game):
    kept = await play(club, game, thread=True)
    assert len(kept) == (await club.stored()).state.round - 1
    assert all(m.flags & SILENT and m.attachments and not m.ping_user_ids for m in kept)
    assert all(message.content and "###" not in message.content for message in kept)
    assert "Game over" in club.public()[-1].content


async def test_they_come_in_order_and_in_a_live_game_without_a_picture(club):
    kept = await play(club, GAMES["kobayakawa"], thread=True, pace="live")
    assert all(f"round {n}" in m.content.lower() for n, m in enumerate(kept, 1))
    assert (len(kept) > 1, any(message.attachments for message in kept)) == (True, False)


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_shared_channel_or_thread_gets_none(club, in_a_thread):
    if in_a_thread:
        club.env.backend.create_thread(club.channel.id, "chat", club.cleo.id)
        await club.env.settle()
        (club.channel,) = club.channel.threads
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(club.channel), "threads", [])
        assert await play(club, GAMES["kobayakawa"], thread=False) == []


async def test_a_game_that_names_no_endings_is_not_held_up(club, monkeypatch):
    monkeypatch.setattr(type(club.services.presenters["kobayakawa"]), "endings", ())
    kept = await play(club, GAMES["kobayakawa"], thread=True)
    assert (len(kept) > 1, "Game over" in club.public()[-1].content) == (True, True)
