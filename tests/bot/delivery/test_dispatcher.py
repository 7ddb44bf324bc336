"""The table's message and the private hands, through time, faults and crashes."""

import asyncio
from functools import partial
from hashlib import blake2s
from unittest.mock import patch

import pytest
import simcord

from bot.delivery import channels, dispatcher, open_hands
from bot.delivery.renderer import Renderer
from bot.runtime import tables
from engines.catalog import GAMES
from tests.support.messages import labels, text

GAME = GAMES["kobayakawa"]
POSTS = "/channels/*/messages"


async def hand_over(club):
    """End the awaited person's turn. Returns them."""
    member = await club.awaited()
    await club.visit(member, "Replace")
    return member


async def test_play_takes_away_the_older_hand(club):
    await club.start(GAME)
    await club.hand(club.aiko)
    newer = await club.hand(club.aiko)
    assert club.private(club.aiko) == [newer]


async def test_a_waiting_hand_is_refreshed_when_its_turn_comes(club):
    await club.start(GAME)
    waiting = club.ben if await club.awaited() is club.aiko else club.aiko
    hand = await club.hand(waiting)
    assert "Your hand" in text(hand)
    await hand_over(club)
    assert "Your turn" in text(hand)
    assert "replaced" in text(hand)


@pytest.mark.parametrize(
    ("minutes", "behind", "follows"), [(1, False, True), (3, False, False), (1, True, False)]
)
async def test_a_busy_bot_refreshes_few_hands(club, monkeypatch, minutes, behind, follows):
    monkeypatch.setattr(Renderer, "behind", behind)
    monkeypatch.setattr(tables, "_BUSY_TABLES", 1)
    await club.start(GAME)
    waiting = await club.other()
    hand = await club.hand(waiting)
    await club.wait(minutes=minutes)
    await hand_over(club)
    assert ("Your turn" in text(hand)) == follows
    assert ("You drew" if follows else "moved on") in text(await club.press(waiting, hand, "Draw"))


async def test_only_the_latest_hands_are_remembered_and_the_others_still_work(club, monkeypatch):
    monkeypatch.setattr(open_hands, "_MOST_OPEN", 1)
    await club.restart()
    await club.start(GAME)
    waiting = await club.other()
    hand = await club.hand(waiting)
    await hand_over(club)
    assert "Your turn" not in text(hand)
    assert "Your turn" in text(await club.press(waiting, hand, "Draw"))
    assert "You drew" in text(await club.press(waiting, hand, "Draw"))


async def test_a_hand_works_after_its_token_has_died(club):
    await club.start(GAME, [club.aiko])
    (hand,) = club.private(club.aiko)
    await club.env.advance_time(3600)
    assert "You drew" in text(await club.press(club.aiko, hand, "Draw"))


async def test_a_move_on_a_table_of_the_first_release_answers_in_private(club):
    await club.start(GAME)
    answer = await club.press_old(await club.awaited(), "move:draw")
    assert answer.is_ephemeral
    assert "You drew" in text(answer)
    assert labels(club.table) == ["Play", "More"]


@pytest.mark.painted
async def test_a_picture_is_freed_as_soon_as_it_is_posted(club, monkeypatch):
    for_sending, files = channels.for_sending, []

    def watched(post):
        files.extend((arguments := for_sending(post))["files"])
        return arguments

    monkeypatch.setattr(channels, "for_sending", watched)
    await club.start(GAME)
    await hand_over(club)
    assert club.pictures(club.table)[0].startswith(b"\x89PNG")
    assert {file.fp.closed for file in files} == {True}


async def test_tables_share_a_channel(club):
    await club.start(GAME)
    first = await club.stored()
    await club.start(GAME, [club.cleo])
    await club.move()
    await club.fast_forward()
    assert await club.services.tables.get(first.id) == first
    assert len(club.tables()) == 2


async def test_a_deleted_table_is_posted_again(club):
    await club.start(GAME, [club.aiko])
    club.env.backend.delete_message(club.channel.id, club.table.id)
    await club.press(club.aiko, club.private(club.aiko)[0], "Draw")
    assert "to discard" in text(club.table)


async def test_a_ping_that_failed_is_tried_again(club):
    await club.start(GAME)
    club.dismiss_hands()
    club.env.inject_error("POST", POSTS, status=503)
    mover = await hand_over(club)
    assert club.table.ping_user_ids == [(await club.awaited()).id] != [mover.id]


async def test_a_ping_that_a_crash_prevented_is_sent_after_the_restart(club):
    await club.start(GAME)
    await club.services.dispatcher.stop()
    mover = await hand_over(club)
    assert "replaced" not in text(club.table)
    await club.restart()
    (message,) = club.tables()
    assert message.ping_user_ids == [(await club.awaited()).id] != [mover.id]


async def test_a_post_that_a_crash_left_unrecorded_is_found_even_after_a_second_crash(club):
    await club.start(GAME)
    club.dismiss_hands()
    with patch.object(dispatcher.Dispatcher, "_record", side_effect=asyncio.CancelledError):
        await hand_over(club)
    with (
        patch.object(channels, "blake2s", partial(blake2s, salt=b"anew")),
        patch.object(dispatcher.Dispatcher, "_sweep", side_effect=asyncio.CancelledError),
    ):
        await club.restart()
    assert len(club.tables()) == 2
    await club.restart()
    assert club.tables() == [await club.post_of(await club.stored())]


async def test_computers_play_on_after_a_crash_and_the_clicker_is_pinged(club):
    await club.start(GAME, [club.aiko])
    await club.services.autoplay.jobs.stop()
    await hand_over(club)
    assert (await club.stored()).awaits_computer
    await club.restart()
    assert club.table.ping_user_ids == [club.aiko.id]


async def test_a_move_stands_when_its_answer_is_too_late(club):
    await club.start(GAME)
    mover = await club.awaited()
    hand = simcord.ResponseMessage(club.env, await club.hand(mover))
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    club.read(hand)
    await mover.click(hand, label="Replace")
    assert await club.awaited() is not mover
    assert "replaced" in text(club.table)


async def test_an_old_table_that_could_not_be_deleted_goes_when_clicked(club):
    await club.start(GAME)
    club.dismiss_hands()
    club.env.inject_error("DELETE", POSTS + "/*", status=403, code=50013)
    await hand_over(club)
    old, new = club.tables()
    assert "Your turn" in text(await club.press(await club.awaited(), old, "Play"))
    assert club.tables() == [new]


async def test_commands_are_synced_only_when_they_have_changed(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    await club.store.set_fact(f"commands of {club.env.bot.application_id}", "older")
    await club.restart()
    assert syncs() == 2


@pytest.mark.parametrize(("status", "code"), [(400, 0), (400, 50035), (400, 30046), (403, 50005)])
async def test_a_table_whose_edit_is_refused_is_posted_anew_without_a_sound(club, status, code):
    await club.lobby(GAME)
    club.fail("PATCH", POSTS + "/*", status, code)
    for member, label, shown in ((club.ben, "Join", "Ben"), (club.ben, "Leave", "Aiko")):
        await club.press(member, club.table, label)
        (message,) = club.tables()
        assert (shown in text(message), message.flags & 4096) == (True, 4096)


async def test_a_hand_whose_edit_is_refused_is_logged(club, caplog):
    await club.start(GAME)
    await club.hand(await club.other())
    club.fail("PATCH", "/webhooks/*", 400, 50035)
    await hand_over(club)
    assert "refused the edit of a hand" in caplog.text


async def test_a_click_whose_edit_is_refused_gets_a_new_hand(club, caplog):
    await club.start(GAME, [club.aiko])
    (hand,) = club.private(club.aiko)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    answer = await club.press(club.aiko, hand, "Draw")
    assert ("You drew" in text(answer), club.private(club.aiko)) == (True, [answer])
    assert "refused a private message" in caplog.text


async def test_on_a_busy_bot_a_turn_is_edited_in_only_if_its_player_lingers(club, monkeypatch):
    monkeypatch.setattr(tables, "_BUSY_TABLES", 1)
    monkeypatch.setattr(dispatcher, "_VISIT_SECONDS", 40)  # SimCord waits out shorter timers
    await club.start(GAME)
    await club.visit(await club.awaited(), "Draw")
    assert "to discard" not in text(club.table)
    await club.wait(minutes=2)
    assert "to discard" in text(club.table)
