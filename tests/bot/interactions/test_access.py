"""Channels that a player cannot see, and members who have gone."""

import discord
import pytest

from engines.catalog import GAMES
from tests.support.messages import controls, text

DUEL = GAMES["elements"]
MEMBERS = "/guilds/*/members/*"


async def bring(club, channel):
    listing = await club.slash(club.aiko, "games", channel)
    choice = next(c for c in controls(listing) if ":bring:" in c.value)
    return text(await club.press(club.aiko, listing, choice))


@pytest.mark.parametrize("permission", ["view_channel", "read_message_history"])
async def test_a_table_cannot_be_brought_where_a_player_cannot_see_it(club, permission):
    await club.start(DUEL)
    denied = discord.PermissionOverwrite(**{permission: False})
    closed = club.guild.create_text_channel("closed", overwrites={club.ben: denied})
    assert "closed to Ben" in await bring(club, closed)
    assert (await club.stored()).channel_id == club.channel.id


async def test_nor_into_a_private_thread_until_they_are_in_it(club):
    await club.start(DUEL)
    with club.env._bot_scope():
        thread = await club.env.bot.get_channel(club.channel.id).create_thread(name="ours")
        await thread.add_user(discord.Object(club.aiko.id))
    await club.env.settle()
    (handle,) = club.channel.threads
    assert (thread.is_private(), "closed to Ben" in await bring(club, handle)) == (True, True)
    with club.env._bot_scope():
        await thread.add_user(discord.Object(club.ben.id))
    assert "at the end of this channel" in await bring(club, handle)


async def test_nor_if_discord_does_not_say(club):
    await club.start(DUEL)
    club.env.inject_error("GET", MEMBERS, status=503)
    assert "could not check" in await bring(club, club.guild.create_text_channel("open"))
    assert (await club.stored()).people == [club.aiko.id, club.ben.id]


async def test_a_table_that_is_brought_elsewhere_pings_again_and_starts_the_clock_afresh(club):
    await club.start(DUEL)
    await club.fast_forward(until=club.ben)
    await club.wait(hours=5)
    elsewhere = club.guild.create_text_channel("open")
    await bring(club, elsewhere)
    (message,) = club.tables(elsewhere)
    assert (message.ping_user_ids, message.flags & 4096) == ([club.ben.id], 0)
    assert (await club.stored()).clock.deadline == club.env.now().timestamp() + 12 * 3600


async def hand_by_direct_message(club, member):
    listing = (await member.user.slash("games")).response
    stored = club.env.backend.get_message(listing.channel_id, listing.id)
    return await club.press(member.user, stored, "1. ")


async def test_someone_who_has_left_the_server_loses_their_seat_when_they_act_from_outside(
    club, game
):
    await club.start(game)
    member = await club.awaited()
    assert "Your turn" in text(await hand_by_direct_message(club, member))
    club.guild.remove_member(member)
    answer = await hand_by_direct_message(club, member)
    assert ("no longer a member" in text(answer), answer.attachments) == (True, [])
    assert member.id not in (await club.stored()).people
    assert [leaver.person for leaver in (await club.stored()).leavers] == [member.id]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10004), (403, 50001)])
async def test_a_failed_look_up_frees_no_seat_and_stops_nobody(club, status, code):
    await club.start(DUEL)
    member = await club.awaited()
    club.env.inject_error("GET", MEMBERS, status=status, code=code)
    assert "Your turn" in text(await hand_by_direct_message(club, member))
    assert any("/members/" in request.path for request in club.env.http_requests)
