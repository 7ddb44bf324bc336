"""Settings, `/games`, invitations, threads and free seats."""

from dataclasses import replace

import discord

from bot.delivery.rate_limit import RateLimiter
from data.records import Status
from engines.catalog import GAMES
from tests.support import kobayakawa
from tests.support.club import open_club
from tests.support.messages import chosen, control, controls, labels, text

DUEL = GAMES["elements"]
KOBAYAKAWA = GAMES["kobayakawa"]


def direct_messages(club, member):
    return [message.content for message in member.user.dm_channel.history()]


async def test_settings_are_kept_and_a_bad_one_changes_nothing(club):
    await club.slash(club.aiko, "settings", time_zone="Berlin", quiet_hours="23-7", pings="off")
    assert "12 hours" in text(
        await club.slash(club.aiko, "settings", time_zone="Tokyo", quiet_hours="7-23")
    )
    await club.restart()
    panel = await club.slash(club.aiko, "settings")
    assert all(fact in text(panel) for fact in ("Berlin, where it is 01:00", "23:00 to 07:00"))
    assert "Pings: off" in chosen(panel)


async def test_time_zones_autocomplete(club):
    offered = await club.aiko.autocomplete(club.channel, "settings", "time_zone", "new y")
    assert offered[0]["value"] == "America/New_York"
    assert len(await club.aiko.autocomplete(club.channel, "settings", "time_zone", "")) == 25


async def test_pings_can_come_by_direct_message_with_a_link(club):
    await club.start(DUEL)
    reader = await club.other()
    await club.slash(reader, "settings", pings="dm")
    club.dismiss_hands()
    pings = club.pings()
    await club.turn()
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}"
    (message,) = direct_messages(club, reader)
    assert (message.startswith("Your turn in Elements"), message.endswith(link)) == (
        True,
        True,
    )
    assert club.pings() == pings


async def test_a_refused_direct_message_falls_back_to_the_channel_for_good(club):
    await club.start(DUEL)
    reader = await club.other()
    await club.slash(reader, "settings", pings="dm")
    club.dismiss_hands()
    club.env.inject_error(
        "POST", f"/channels/{reader.user.dm_channel.id}/messages", status=403, code=50007
    )
    await club.turn()
    assert club.table.ping_user_ids == [reader.id]
    assert "Pings: in the channel" in chosen(await club.slash(reader, "settings"))


async def test_pings_can_be_off(club):
    for member in (club.aiko, club.ben):
        await club.slash(member, "settings", pings="off")
    await club.start(KOBAYAKAWA)
    await club.turn()
    await club.wait(hours=7)
    assert club.pings() == direct_messages(club, club.aiko) == []


async def test_games_lists_the_tables_that_wait_for_me_first(club):
    assert "no open tables" in text(await club.slash(club.aiko, "games"))
    await club.lobby(DUEL)
    await club.start(KOBAYAKAWA, [club.aiko])
    await club.lobby(DUEL, [club.ben])
    listing = await club.slash(club.aiko, "games")
    _, first, stage, second, _ = text(listing).splitlines()
    assert first.startswith("**1.** Kobayakawa with Crane and Pine · **your turn**")
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}/{club.tables()[1].id}"
    assert stage == f"-# Round 1 of 3 · [Go to it]({link})"
    assert second == "**2.** Elements · in the lobby"
    assert "Draw" in labels(await club.press(club.aiko, listing, "1. Kobayakawa"))


def choice(message, verb):
    return next(c for c in controls(message) if c.value and f":{verb}:" in c.value)


async def test_a_table_whose_channel_is_gone_pauses_and_can_be_brought_elsewhere_or_resigned(club):
    await club.start(DUEL)
    late = await club.awaited()
    club.env.backend.delete_channel(club.channel.id)
    club.channel = club.guild.create_text_channel("elsewhere")
    await club.wait(hours=30)
    assert (await club.stored()).moves == ()
    listing = await club.slash(club.ben, "games")
    assert "paused" in text(listing)
    await club.press(club.ben, listing, choice(listing, "bring"))
    assert club.table.ping_user_ids == [late.id]

    club.env.backend.delete_channel(club.channel.id)
    club.channel = club.guild.create_text_channel("third")
    listing = await club.slash(club.aiko, "games")
    question = await club.press(club.aiko, listing, choice(listing, "resign?"))
    await club.press(club.aiko, question, "Yes")
    assert (await club.stored()).status is Status.CLOSED


async def test_bringing_a_table_takes_it_out_of_its_old_channel_but_never_its_server(club):
    await club.start(KOBAYAKAWA)
    old, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    listing = await club.slash(club.aiko, "games")
    bring = choice(listing, "bring")
    await club.press(club.aiko, listing, bring)
    assert (club.public(old), len(club.tables())) == ([], 1)

    abroad = club.env.create_guild("Abroad")
    aiko = abroad.add_member(club.aiko.user)
    listing = await club.slash(aiko, "games", abroad.create_text_channel("general"))
    assert "within its own server" in text(await club.press_late(aiko, listing, bring))


async def test_after_a_move_the_next_waiting_table_is_offered(club):
    await club.start(KOBAYAKAWA, [club.aiko])
    await club.start(DUEL)
    if await club.awaited() is club.ben:
        await club.turn()
    hand = await club.visit(club.aiko, "Play")
    other = await club.press(club.aiko, hand, "Next table: Kobayakawa")
    assert other is not hand
    assert "Your turn · Kobayakawa" in text(other)


async def test_invited_people_are_pinged_and_still_press_join(club):
    lobby = await club.slash(
        club.aiko,
        "kobayakawa start",
        invite=club.ben,
        invite_2=club.cleo,
        invite_3=club.aiko,
        pace="slow",
    )
    assert sorted(lobby.ping_user_ids) == [club.ben.id, club.cleo.id]
    assert (await club.stored()).people == [club.aiko.id]
    await club.press(club.ben, lobby, "Join")
    assert "Invited: Cleo\n" in text(lobby)
    assert (await club.stored()).pace == "slow"


async def test_a_game_can_have_a_thread_of_its_own(club):
    answer = await club.slash(club.aiko, "elements start", thread=True, invite=club.ben)
    (thread,) = club.channel.threads
    assert answer.is_ephemeral
    assert str(thread.id) in text(answer)
    parent, club.channel = club.channel, thread
    assert sorted(club.table.ping_user_ids) == [club.aiko.id, club.ben.id]
    await club.press(club.ben, club.table, "Join")
    await club.press(club.ben, club.table, "Start")
    await club.turn()
    assert club.table.ping_user_ids == [(await club.awaited()).id]
    await club.fast_forward()
    (result,) = club.tables(thread)
    assert ("Game over" in text(result), club.tables(parent)) == (True, [])
    await club.slash(club.aiko, "elements start", thread=True)
    assert (len(parent.threads), club.tables(thread)) == (2, [result])


async def test_opening_a_thread_counts_toward_the_global_limit(club, monkeypatch):
    places, place = [], RateLimiter.place
    monkeypatch.setattr(
        RateLimiter, "place", lambda *call, **how: places.append(call) or place(*call, **how)
    )
    await club.slash(club.aiko, "elements start", thread=True)
    calls = [request for request in club.env.http_requests if "/channels/" in request.path]
    assert len(places) == len(calls) == 2  # the thread, and its lobby


async def test_a_thread_needs_permission(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = club.guild.create_text_channel("flat", overwrites={club.env.bot.user: denied})
    assert "Create Public Threads" in text(
        await club.slash(club.aiko, "elements start", channel, thread=True)
    )


async def test_a_newcomer_takes_any_resigned_seat_and_a_former_player_only_their_own(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo, esme := club.member("Esme")])
    await club.resign(club.ben)
    await club.resign(club.cleo)
    assert "already have a seat" in text(await club.press_old(club.aiko, "sit:1"))
    assert "only take back your own" in text(await club.press_old(club.cleo, "sit:1"))
    taken = control(await club.more(club.dario), "Take over Ben")
    assert "### Your" in text(await club.press_late(club.dario, club.table, taken))
    await club.restart()
    assert "not free" in text(await club.press_late(club.ben, club.table, taken))
    assert "only take back your own" in text(await club.press_old(club.ben, "sit:2"))
    await club.press(club.cleo, club.table, "Take over Cleo")
    assert (await club.stored()).people == [club.aiko.id, club.dario.id, club.cleo.id, esme.id]


async def test_an_invitation_and_a_result_wait_for_quiet_hours_to_end(club):
    await club.slash(club.ben, "settings", quiet_hours="0-6")
    await club.slash(club.aiko, "elements start", invite=club.ben, invite_2=club.cleo)
    assert club.table.ping_user_ids == [club.cleo.id]
    await club.restart()
    await club.wait(hours=6)
    assert club.pings() == [club.ben.id]
    await club.press(club.ben, club.table, "Join")
    await club.press(club.aiko, club.table, "Start")
    for member in (club.aiko, club.ben):
        await club.slash(member, "settings", quiet_hours="6-9")
    before = club.pings()
    await club.fast_forward()
    assert club.pings() == before
    await club.wait(hours=3)
    assert (len(club.table.ping_user_ids), "has finished" in text(club.table)) == (1, True)


async def test_a_round_is_announced_once_though_a_seat_is_resigned_and_taken_back(club):
    await club.start(KOBAYAKAWA)
    await club.resign(waiting := await club.other())
    await club.press(waiting, club.table, "Take over")
    assert not club.short_pings()


async def test_games_has_pages_and_its_menus_and_questions_tell_tables_apart(tmp_path):
    async with open_club(tmp_path / "kamon.sqlite3", tables_per_person=30) as club:
        for _ in range(24):
            await club.lobby(DUEL)
        for opponent in (club.ben, club.cleo):
            await club.start(DUEL, [club.aiko, opponent])
        listing, offered = await club.slash(club.aiko, "games"), {}
        while True:
            offered |= {c.label: c for c in controls(listing) if ":resign?:" in c.action}
            if not control(listing, "Next").enabled:
                break
            await club.press(club.aiko, listing, "Next")
        assert len({choice.value for choice in offered.values()}) == 26
        (with_cleo,) = (choice for label, choice in offered.items() if "with Cleo" in label)
        question = text(await club.press_late(club.aiko, listing, with_cleo))
        assert "Resign from Elements with Cleo?**\n-# Round 1" in question


async def test_a_table_where_one_is_out_is_not_listed_and_takes_no_room(tmp_path):
    async with open_club(tmp_path / "kamon.sqlite3", tables_per_person=1) as club:
        state = kobayakawa.position()
        board = replace(state.board, order=(0, 1), kamons=(6, 6, 0))
        await club.deal(KOBAYAKAWA, replace(state, board=board, hands=((9,), (12,), ())))
        assert "no open tables" in text(await club.slash(club.cleo, "games"))
        assert "Join" in labels(await club.slash(club.cleo, "elements start"))
        assert "as many open tables" in text(await club.slash(club.ben, "elements start"))


async def test_a_buried_table_can_be_brought_to_the_end_of_its_own_channel(club):
    await club.start(KOBAYAKAWA)
    buried, clock = club.table.id, (await club.stored()).clock
    listing = await club.slash(club.aiko, "games")
    await club.press(club.aiko, listing, choice(listing, "bring"))
    (table,) = club.tables()
    assert (table.id > buried, table.flags & 4096, (await club.stored()).clock) == (
        True,
        4096,
        clock,
    )
