"""Keep me playing."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest

from bot.cli.backup import backup
from data.records import Pace, Status
from engines.catalog import GAMES
from tests.standin.seeding import query
from tests.support.messages import labels, notification, text

TITLES = "Kobayakawa", "Elements", "Krass Kariert", "Gunkimono"
DUEL = GAMES["elements"]


async def keep(club, member, *games, tables=1, command="tables"):
    screen = await club.press(member, await club.slash(member, command), "Keep me playing")
    for title in (title for title in TITLES if games and title not in games):
        screen = await club.press(member, screen, f"✓ {title}")
    screen = await club.press(member, screen, str(tables))
    assert "It is on" in text(screen)
    return screen


async def tables(club, member):
    return await club.services.tables.still_played_by(member.id)


async def test_two_regulars_get_game_after_game_and_no_ping_before_a_deal(club, game):
    title, people = club.services.presenters[game.id].title, game.player_counts[0]
    regulars = list(club.members.values())[:people]
    for member in regulars:
        await keep(club, member, title, command="help")
    for number in (1, 2):
        pinged = len(club.pings()), club.pings(ready=True)
        table = await club.stored()
        assert (table.status, len(table.people), table.pace) == (Status.LOBBY, people, Pace.DAY)
        await club.restart()
        await club.wait(minutes=9)
        assert (len(club.pings()), []) == pinged
        await club.wait(minutes=1)
        assert {*club.pings()[pinged[0] :]} == {member.id for member in regulars}
        assert len(await club.store.all_tables()) == number
        club.watched = table.id
        await club.fast_forward()
        club.watched = None


async def test_they_have_as_many_tables_as_they_asked_for_of_different_games(club):
    await keep(club, club.aiko, "Elements", "Gunkimono", tables=3)
    assert len(await tables(club, club.aiko)) == 1  # one lobby gathers at a time
    await keep(club, club.ben, tables=2)
    await club.wait(minutes=10)
    playing = [table for table in await tables(club, club.aiko) if table.state]
    assert sorted(table.game_id for table in playing) == ["elements", "gunkimono"]
    assert [len(await tables(club, member)) for member in (club.aiko, club.ben)] == [3, 2]


async def test_they_are_seated_only_where_they_could_have_pressed_join(club):
    hidden = {club.ben: discord.PermissionOverwrite(view_channel=False)}
    await club.slash(
        club.aiko, "elements start", club.guild.create_text_channel("x", overwrites=hidden)
    )
    await club.slash(club.aiko, "elements start", pace="live")
    await club.slash(club.aiko, "elements start", invitation_only=True)
    await club.slash(club.aiko, "elements start", invite=club.cleo)
    await club.slash(club.aiko, "kobayakawa start")
    await keep(club, club.ben, "Elements")
    (own,) = await tables(club, club.ben)
    assert (own.people, own.channel_id) == ([club.ben.id], club.channel.id)
    await club.slash(club.aiko, "elements start")
    (table,) = await tables(club, club.ben)
    assert table.people == [club.aiko.id, club.ben.id]
    assert "**Ben** · seated by Kamon" in text(await club.post_of(table))


@pytest.mark.parametrize("how", ["Leave", "removed", "live"])
async def test_a_lobby_that_they_are_out_of_is_not_picked_again(club, how):
    await club.lobby(GAMES["kobayakawa"])
    lobby, club.watched = club.table, (await club.stored()).id
    await keep(club, club.ben, "Kobayakawa")
    assert club.ben.id in (await club.stored()).people
    member, label = {"Leave": (club.ben, how), "removed": (club.aiko, "Ben")}.get(
        how, (club.aiko, "Live")
    )
    await club.press(member, lobby, label)
    await club.restart()
    await club.wait(hours=2)
    assert ((await club.stored()).people, club.pings()) == ([club.aiko.id], [])
    assert len(await tables(club, club.ben)) == 1


@pytest.mark.parametrize("label", ["Leave", "Cancel"])
async def test_a_lobby_that_they_have_closed_is_not_replaced_at_once(club, label):
    await keep(club, club.ben)
    await club.press(club.ben, club.table, label)
    await club.wait(minutes=59)
    assert await tables(club, club.ben) == []
    await club.wait(hours=1, minutes=2)
    assert len(await tables(club, club.ben)) == 1


async def test_a_lobby_that_kamon_opens_keeps_to_the_servers_settings_and_pings_nobody(club):
    role, tables_channel = club.guild.create_role("Players"), club.guild.create_text_channel("play")
    settings = {"channels": (tables_channel.id,), "threads": True, "short": True}
    await club.store.servers.change(club.guild.id, role_id=role.id, pace=Pace.LIVE, **settings)
    await keep(club, club.ben, "Elements")
    table = await club.stored()
    assert (table.parent_id, table.own_thread) == (tables_channel.id, True)
    assert (table.pace, table.options) == (Pace.DAY, {"points": 2})
    await club.wait(hours=25)
    posts = [r.json for r in club.env.http_requests if r.path.endswith("/messages") and r.json]
    assert [post for post in posts if "<@" in post["content"]] == []
    assert len(await tables(club, club.ben)) == 1


async def test_one_tap_ends_it_and_frees_only_the_seats_that_kamon_gave(club):
    await club.lobby(GAMES["kobayakawa"], [club.aiko, club.ben])
    screen = await keep(club, club.ben, "Elements", tables=2)
    assert len(await tables(club, club.ben)) == 2
    screen = await club.press(club.ben, screen, "Off")
    assert [table.game_id for table in await tables(club, club.ben)] == ["kobayakawa"]
    assert [label for label in labels(screen) if "✓" in label] == ["✓ Elements", "✓ Off"]
    await club.press(club.ben, screen, "2")
    assert len(await tables(club, club.ben)) == 2


async def test_it_ends_with_a_word_when_they_miss_a_game(club):
    for member in (club.aiko, club.ben):
        await keep(club, member, "Elements")
    await club.wait(minutes=10)
    club.watched = (await club.stored()).id
    while (await club.stored()).is_open:
        await club.fast_forward(until=club.ben)
        await club.wait(hours=12)
    (word,) = (m for m in club.public() if "has ended, as you missed a game" in notification(m))
    assert word.ping_user_ids == [club.ben.id]
    assert [len(await tables(club, member)) for member in (club.aiko, club.ben)] == [1, 0]


async def test_and_after_a_silent_fortnight_in_which_away_days_do_not_count(club):
    await club.slash(club.ben, "settings", pings="dm")
    await keep(club, club.ben, "Elements")
    await club.wait(hours=5 * 24)
    await club.slash(club.ben, "away", days=3)
    assert await tables(club, club.ben) == []
    await club.wait(hours=3 * 24 + 1)
    assert len(await tables(club, club.ben)) == 1
    await club.restart(down_for_hours=48)
    await club.wait(hours=14 * 24 - 3)
    assert club.direct(club.ben) == []
    await club.wait(hours=4)
    assert ["pressed nothing for 14 days" in text(m) for m in club.direct(club.ben)] == [True]
    assert await tables(club, club.ben) == []


@pytest.mark.parametrize("limit", ["per_person", "per_server"])
async def test_it_keeps_to_the_limits(club, limit):
    club.services.limits = replace(club.services.limits, **{limit: 1})
    await club.start(DUEL)
    await keep(club, club.ben, tables=3)
    assert len(await club.store.all_tables()) == 1


async def test_someone_who_has_left_the_server_is_not_seated(club):
    await keep(club, club.ben, "Elements")
    club.env.backend.remove_member(club.guild.id, club.ben.id)
    await club.slash(club.aiko, "elements start")
    assert await tables(club, club.ben) == []


async def test_it_is_exported_and_deleted_with_their_data_and_with_the_servers(club):
    for member in (club.cleo, club.ben):
        await keep(club, member, "Kobayakawa", tables=2)
    (entry,) = (await club.export(club.ben))["keep_me_playing"]
    assert (entry["games"], entry["tables"]) == (("kobayakawa",), 2)
    await club.forget(club.ben)
    await club.wait(hours=2)
    with closing(sqlite3.connect(club.database)) as connection:
        assert str(club.ben.id) not in "\n".join(connection.iterdump())
    with club.env._bot_scope():
        await club.eraser.forget_server(club.guild.id)
    assert query(club.database, "SELECT 1 FROM regulars") == []


async def test_a_restore_does_not_turn_it_back_on(club, tmp_path):
    screen = await keep(club, club.ben)
    backup(club.settings, file := tmp_path / "backup")
    await club.press(club.ben, screen, "Off")
    await club.put_back(file)
    await club.wait(hours=2)
    assert await tables(club, club.ben) == []


async def test_a_seat_that_is_taken_back_leaves_an_invitation_as_it_was(club):
    await club.slash(club.aiko, "kobayakawa start", invite=club.ben)
    before = await club.stored()
    await club.press(club.ben, await keep(club, club.ben, "Kobayakawa"), "Off")
    assert await club.stored() == before


async def test_they_are_not_pinged_when_a_lobby_that_they_never_saw_is_cancelled(club):
    await club.lobby(GAMES["kobayakawa"])
    await keep(club, club.ben, "Kobayakawa")
    await club.press(club.aiko, club.table, "Cancel")
    assert club.pings() == []


async def test_whoever_leaves_is_not_at_once_given_the_same_company(club):
    for member in (club.ben, club.aiko):
        await keep(club, member, "Elements")
    await club.press(club.aiko, club.table, "Leave")
    await club.wait(minutes=30)
    assert await tables(club, club.aiko) == []


async def test_they_leave_a_lobby_that_cannot_be_posted(club):
    await club.store.servers.change(club.guild.id, threads=True)
    await keep(club, club.ben, "Elements")
    club.env.backend.delete_channel((await club.stored()).channel_id)
    await keep(club, club.aiko, "Elements")
    await club.wait(hours=2, minutes=15)
    assert ((await club.stored()).status, len(await club.store.all_tables())) == (Status.PLAYING, 2)


async def test_it_shows_as_off_once_its_channel_is_gone(club):
    lasting, club.channel = club.channel, club.guild.create_text_channel("brief")
    await keep(club, club.ben)
    club.env.backend.delete_channel(club.channel.id)
    club.channel = lasting
    screen = await club.press(club.ben, await club.slash(club.ben, "tables"), "Keep me playing")
    assert "✓ Off" in labels(screen)


async def test_a_word_that_its_channel_refuses_is_tried_once(club):
    await keep(club, club.ben, "Elements")
    await club.wait(hours=14 * 24 - 2)
    club.fail("POST", "/channels/*/messages", 403, 50013)
    await club.wait(hours=4)
    club.recover()
    await club.wait(hours=24)
    words = [r for r in club.env.http_requests if "Keep me playing has ended" in str(r.json)]
    assert (len(words), await club.store.outbox.owed()) == (1, [])
