"""Reserved seats, removals, invitations, and lobbies that start by themselves."""

from data.records import Status
from engines.catalog import GAMES
from tests.support.messages import labels, notification, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


async def status(club):
    return (await club.stored()).status


async def test_a_full_lobby_pings_its_host_once_and_starts_ten_minutes_later(club):
    guests = [club.member(f"Guest {n}") for n in range(KOBAYAKAWA.player_counts[-1] - 1)]
    await club.lobby(KOBAYAKAWA, [club.aiko, *guests])
    lobby, ping = club.public()
    assert (ping.ping_user_ids, labels(ping)) == ([club.aiko.id], ["Start"])
    assert ("is ready" in notification(ping), "starts by itself" in text(lobby)) == (True, True)
    await club.wait(minutes=9)
    await club.press(guests[0], lobby, "Leave")
    await club.wait(minutes=9)
    await club.press(guests[0], lobby, "Join")
    await club.restart()
    await club.wait(minutes=9)
    assert (await status(club), club.pings(ready=True), club.public()) == (
        Status.LOBBY,
        [club.aiko.id],
        [lobby],
    )
    await club.wait(hours=1)
    assert await status(club) is Status.PLAYING
    assert (await club.awaited()).id in club.table.ping_user_ids


async def test_the_command_reserves_its_guests_seats_and_each_can_be_given_up(club):
    await club.slash(
        club.aiko, "kobayakawa start", invite=club.ben, invite_2=club.cleo, computers=3
    )
    assert "reserved for guests" in text(await club.press(club.dario, club.table, "Join"))
    await club.press(club.ben, club.table, "Leave")
    await club.press(club.aiko, club.table, "Cleo")
    assert (await club.stored()).invited == ()


async def test_a_live_lobby_waits_for_start_which_its_ping_has(club):
    await club.slash(club.aiko, "elements start", pace="live")
    await club.press(club.ben, club.table, "Join")
    await club.wait(hours=1)
    assert (await status(club), "by itself" in text(club.public()[-1])) == (Status.LOBBY, False)
    await club.press(club.aiko, club.public()[-1], "Start")
    assert (await status(club), len(club.public())) == (Status.PLAYING, 1)


async def test_an_invitation_only_table_stays_so_when_a_seat_comes_free_and_in_its_rematch(club):
    await club.slash(
        club.aiko,
        "kobayakawa start",
        invite=club.ben,
        computers=1,
        invitation_only=True,
        length="short",
    )
    assert "invitation only" in text(await club.press(club.cleo, club.table, "Join"))
    for member, label in (
        (club.ben, "Join"),
        (club.ben, "Leave"),
        (club.ben, "Join"),
        (club.aiko, "Start"),
    ):
        await club.press(member, club.table, label)
    await club.resign(club.ben)
    assert "invitation only" in text(await club.press_old(club.cleo, "sit:2"))
    await club.press(club.ben, club.table, "Take over")
    await club.fast_forward()
    await club.press(club.ben, club.table, "Rematch")
    assert "invitation only" in text(await club.press(club.cleo, club.table, "Join"))


async def test_removal_sticks(club):
    await club.lobby(KOBAYAKAWA, [club.aiko, club.ben, club.cleo], computers=1)
    await club.press(club.aiko, club.table, "Ben")
    await club.restart()
    for label in ("Join", "Start"):
        assert "were removed" in text(await club.press(club.ben, club.table, label))
    await club.press(club.aiko, club.table, "Start")
    await club.resign(club.cleo)
    assert "were removed" in text(await club.press_old(club.ben, "sit:2"))
    assert (await club.export(club.ben))["tables"][0]["removed"]


async def test_a_moderator_hands_a_seat_to_a_computer_and_the_game_goes_on(club, moderator):
    await club.start(KOBAYAKAWA)
    await club.hand(club.ben)
    assert "Ben" not in labels(await club.more(club.aiko))
    assert "Manage Messages" in text(await club.press_old(club.aiko, f"replace:{club.ben.id}"))
    await club.press(
        moderator, await club.press(moderator, await club.more(moderator), "Ben"), "Yes"
    )
    assert ("Ben was removed" in text(club.table), club.private(club.ben)) == (True, [])
    assert f"<@{club.ben.id}> You were removed" in text(club.public()[-1])
    assert not any("Take over" in label for label in labels(await club.more(club.ben)))
    await club.fast_forward()
    assert "Ben was removed" in text(await club.more(club.aiko))
    assert "Only its players" in text(await club.press(club.ben, club.table, "Rematch"))
    await club.press(club.aiko, club.table, "Rematch")
    assert club.ben.id in (await club.stored()).removed


async def invite_ben(club, host):
    await club.slash(host, "elements start", invite=club.ben)
    return club.ben.id in club.table.ping_user_ids


async def test_invitations_that_go_unanswered_stop_pinging_for_a_day(club):
    assert [await invite_ben(club, club.aiko) for _ in range(4)] == [True, True, False, False]
    assert "not pinged Ben" in text(club.private(club.aiko)[-1])
    await club.restart()
    others = [club.member(f"Host {n}") for n in range(5)]
    assert [await invite_ben(club, host) for host in others] == [True] * 4 + [False]
    await club.wait(hours=25)
    assert await invite_ben(club, club.aiko)


async def test_those_that_are_accepted_do_not_count(club):
    for _ in range(4):
        assert await invite_ben(club, club.aiko)
        await club.press(club.ben, club.table, "Join")


async def test_a_person_can_turn_them_off_for_rematches_too(club):
    assert "Pings for invitations: off" in labels(
        await club.slash(club.ben, "settings", invitations="off")
    )
    assert not await invite_ben(club, club.aiko)
    await club.start(DUEL)
    await club.fast_forward()
    await club.press(club.aiko, club.table, "Rematch")
    assert (club.table.ping_user_ids, "Invited: Ben" in text(club.table)) == ([], True)


async def test_they_are_exported_and_deleted_with_a_persons_data(club):
    await invite_ben(club, club.aiko)
    assert len((await club.export(club.ben))["unanswered_invitations"]) == 1
    for member in (club.aiko, club.ben):
        with club.env._bot_scope():
            await club.eraser.forget(member.id)
        assert (await club.export(member))["unanswered_invitations"] == []


async def invite(club, host, *guests):
    return await club.pick(host, club.table, "Host: invite people", *guests)


async def test_the_host_invites_from_the_lobby_so_an_invitation_only_table_is_no_dead_end(club):
    await club.slash(club.aiko, "kobayakawa start", invitation_only=True)
    assert "Only the host can invite" in text(await invite(club, club.ben, club.ben))
    await invite(club, club.aiko, club.ben, club.cleo, club.aiko)
    assert club.pings() == [club.ben.id, club.cleo.id]
    assert "Invited: Ben and Cleo" in text(club.table)
    assert "by invitation only" in text(await club.press(club.dario, club.table, "Join"))
    await club.press(club.ben, club.table, "Join")
    assert (await club.stored()).people == [club.aiko.id, club.ben.id]


async def test_the_picker_refuses_what_cannot_be_and_says_who_was_not_pinged(club):
    await club.slash(club.dario, "settings", invitations="off")
    await club.slash(club.aiko, "elements start")
    await club.press(club.ben, club.table, "Join")
    await club.press(club.aiko, club.table, "Ben")
    assert "was removed" in text(await invite(club, club.aiko, club.ben))
    assert "room for 1 more guest" in text(await invite(club, club.aiko, club.cleo, club.dario))
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "Bots cannot" in text(await invite(club, club.aiko, robot))
    assert "has not pinged Dario" in text(await invite(club, club.aiko, club.dario))
    assert ((await club.stored()).invited, club.pings()) == ((club.dario.id,), [])
