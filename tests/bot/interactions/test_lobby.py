from copy import deepcopy

import discord
import pytest

from data.records import Mover, Status
from engines.catalog import GAMES
from tests.support.messages import control, controls, labels, text

GAME = GAMES["kobayakawa"]


async def names(club):
    return [seat.name for seat in (await club.stored()).seats]


async def test_one_person_is_playing_one_click_after_the_command(club):
    await club.lobby(GAME, computers=2)
    hand = await club.press(club.aiko, club.table, "Start")
    assert hand.is_ephemeral
    assert {"Draw", "Replace"} <= set(labels(hand))


async def test_each_button_of_a_lobby_takes_its_step(club):
    await club.lobby(GAME, [club.aiko, club.ben, club.cleo, club.dario], computers=2)
    assert "Only the host" in text(await club.press(club.ben, club.table, "Cancel"))
    await club.press(club.aiko, club.table, "Remove computer")
    await club.press(club.aiko, club.table, "Cleo")
    await club.press(club.dario, club.table, "Leave")
    assert await names(club) == ["Aiko", "Crane", "Ben"]
    await club.press(club.aiko, club.table, "Cancel")
    assert "cancelled" in text(club.table)
    assert not labels(club.table)


async def test_a_doubled_click_adds_one_computer(club):
    await club.lobby(GAME)
    add = control(club.table, "Add computer")
    for _ in range(2):
        await club.press_late(club.aiko, club.table, add)
    assert await names(club) == ["Aiko", "Crane"]


async def test_a_lobby_survives_a_restart(club):
    await club.lobby(GAME, computers=1)
    await club.restart()
    await club.press(club.ben, club.table, "Join")
    assert "Ben" in text(club.table)


async def test_lobby_buttons_do_nothing_once_the_game_has_started(club):
    await club.lobby(GAME, computers=2)
    lobby = deepcopy(club.table)
    await club.press(club.aiko, lobby, "Start")
    for label in ("Join", "Leave", "Add computer", "Remove computer", "Start", "Cancel"):
        answer = await club.press_late(club.aiko, lobby, control(lobby, label))
        assert "already started" in text(answer)


async def test_no_table_opens_where_the_bot_cannot_post(club):
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    channel = club.guild.create_text_channel("quiet", overwrites={club.env.bot.user: denied})
    answer = await club.slash(club.aiko, "kobayakawa start", channel)
    assert "**Attach Files** and **Send Messages**" in text(answer)
    assert not club.public(channel)


async def test_a_person_can_play_computers_in_a_direct_message(club):
    user = club.env.create_user("solo")
    lobby = (await user.slash("kobayakawa start", computers=2)).response
    hand = (await user.click(lobby, label="Start")).response
    assert "Draw" in labels(hand)


async def test_resigning_asks_first_and_then_a_computer_takes_the_seat(club):
    await club.start(GAME)
    member = await club.awaited()
    await club.press(member, await club.press(member, club.table, "Resign"), "Keep playing")
    assert await club.awaited() is member

    hand = await club.hand(member)
    await club.press(member, await club.press(member, club.table, "Resign"), "Yes, resign")
    assert hand not in club.private(member)
    assert "has left. You can take over" in text(club.table)
    await club.wait(seconds=20)
    assert club.public()[-1].ping_user_ids == [(await club.awaited()).id] != [member.id]
    assert "You resigned" in text(await club.hand(member))
    seat = (await club.stored()).leavers[0].seat
    await club.fast_forward()
    table = await club.stored()
    assert {m.mover for m in table.moves if m.seat == seat} == {Mover.COMPUTER}
    assert (table.status, table.result[-1].person) == (Status.FINISHED, member.id)


async def test_the_last_person_to_resign_closes_the_table_in_public(club):
    await club.start(GAME, [club.aiko])
    await club.resign(club.aiko)
    assert "Everyone has left" in text(club.table)
    assert (club.pings(), "Play" in labels(club.table)) == ([], False)


async def test_ending_a_table_takes_manage_messages(club, moderator):
    await club.start(GAME)
    assert "Manage Messages" in text(await club.press_old(club.aiko, "end?:"))
    question = await club.press(moderator, club.table, "End table")
    forged = await club.press_late(club.aiko, club.table, control(question, "Yes, end it"))
    assert "Manage Messages" in text(forged)
    await club.press(moderator, question, "Yes, end it")
    assert "A moderator ended" in text(club.table)


async def test_a_moderator_can_cancel_a_lobby(club, moderator):
    await club.lobby(GAME)
    await club.press(moderator, club.table, "Cancel")
    assert "A moderator ended" in text(club.table)


async def test_those_who_joined_at_a_slower_pace_must_agree_and_are_not_woken_for_it(club):
    await club.slash(club.ben, "settings", quiet_hours="23-7")
    await club.lobby(GAME, [club.aiko, club.ben], computers=1, pace="slow")
    await club.wait(hours=2)
    start = control(club.table, "Start")
    await club.press(club.aiko, club.table, "Live")
    assert not control(club.table, "Start").enabled
    assert "must first press Agree" in text(await club.press_late(club.aiko, club.table, start))
    await club.press(club.aiko, club.table, "Agree")
    assert "**Ben** · *has yet to agree" in text(club.table)
    await club.restart()
    await club.wait(hours=4, minutes=59)
    assert club.pings() == []
    await club.wait(minutes=1)
    assert "Aiko wants a faster pace" in text(club.table)
    await club.press(club.ben, club.table, "Agree")
    await club.press(club.aiko, club.table, "Start")
    assert (await club.stored()).status is Status.PLAYING


async def test_a_slower_pace_needs_no_agreement_and_a_stale_button_gives_none(club):
    await club.lobby(GAME, [club.aiko, club.ben], computers=1)
    join = control(club.table, "Join")
    await club.press(club.aiko, club.table, "Slow")
    assert "Agree" not in labels(club.table)
    await club.press(club.aiko, club.table, "Live")
    await club.press_late(club.cleo, club.table, join)
    assert text(club.table).count("has yet to agree") == 2
    await club.press(club.aiko, club.table, "Day")
    assert "Agree" not in labels(club.table)


@pytest.mark.parametrize("way", ["Add computer", "Play the computers"])
async def test_the_level_is_kept_for_computers_that_are_seated_later(club, game, way):
    await club.slash(club.aiko, f"{game.id} start", level="hard")
    assert "Hard computers" in text(club.table)
    await club.restart()
    await club.press(club.aiko, club.table, way)
    assert {seat.level for seat in (await club.stored()).seats[1:]} == {"hard"}


async def test_it_offers_only_the_buttons_that_can_work(club, game):
    def offered():
        return {c.label for c in controls(club.table) if c.enabled and c.value is None}

    await club.slash(club.aiko, f"{game.id} start", invitation_only=True)
    assert {"Join", "Start", "Remove computer"} & offered() == set()
    await club.slash(club.aiko, f"{game.id} start", computers=game.player_counts[-1] - 1)
    assert {"Start", "Add computer", "Play the computers"} & offered() == {"Start"}


@pytest.mark.parametrize("thread", [False, True])
async def test_all_who_find_it_full_meet_at_a_second_table_with_its_settings(club, thread):
    await club.slash(club.aiko, "elements start", pace="slow", length="short", thread=thread)
    parent, club.channel = club.channel, (*club.channel.threads, club.channel)[0]
    await club.press(club.aiko, club.table, "Friendly")
    await club.press(club.ben, club.table, "Join")
    full, first = club.table, await club.stored()
    offers = {member: await club.press(member, full, "Join") for member in (club.cleo, club.dario)}
    for member in (club.cleo, club.cleo, club.dario):
        assert "This table is full" in text(offers[member])
        await club.press(member, offers[member], "Open a second table")
    second = await club.stored()
    assert (second.people, len(await club.store.all_tables())) == ([club.cleo.id, club.dario.id], 2)
    assert (second.pace, second.options, second.friendly) == (first.pace, first.options, True)
    assert (len(parent.threads), second.own_thread) == (2 * thread, thread)


async def test_the_warning_that_nobody_has_joined_goes_when_someone_does(club):
    await club.lobby(GAMES["kobayakawa"])
    await club.wait(hours=22)
    assert "Nobody has joined" in text(club.public()[-1])
    await club.press(club.ben, club.table, "Join")
    assert club.public() == [club.table]
