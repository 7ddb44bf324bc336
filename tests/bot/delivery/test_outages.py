"""No clock runs on someone who has not been told, and what is owed goes out in the end."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch

import discord
import pytest

from bot.delivery import traffic
from bot.runtime import jobs
from bot.runtime.computers import Computers
from data.records import Mover
from engines.catalog import GAMES
from tests.support.league import League
from tests.support.messages import labels, notification, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]
POSTS = "/channels/*/messages"


@pytest.fixture(autouse=True)
def no_quick_retries(monkeypatch):
    """SimCord would wait for them in real time."""
    monkeypatch.setattr(jobs, "TRY_LATER_SECONDS", jobs.TRY_LATER_SECONDS[-1:])


async def takes_exactly(club, minutes):
    made = await club.movers()
    await club.wait(minutes=minutes - 0.1)
    assert await club.movers() == made
    await club.wait(minutes=0.1)
    assert Mover.STAND_IN in (await club.movers())[len(made) :]


async def test_no_stand_in_plays_while_the_api_is_down_and_health_says_so(club, game):
    await club.start(game, pace="live")
    club.fail(path="/[co]*")  # channels, and the probe
    club.dismiss_hands()
    await club.turn()
    made = await club.movers()
    await club.wait(minutes=30)
    assert await club.movers() == made
    assert "API is not answering" in club.health_problem()
    club.recover()
    await club.wait(minutes=1)
    assert club.table.ping_user_ids == [(await club.awaited()).id]
    assert club.health_problem() is None
    await takes_exactly(club, 3)


async def test_a_direct_channel_that_is_known_already_does_not_end_an_outage(club):
    await club.start(DUEL)
    await club.slash(await club.other(), "settings", pings="dm")
    for _ in range(2):
        await club.turn()
    club.fail(path="/[co]*")
    await club.turn()
    down_since = club.services.uptime.down_since
    await club.wait(minutes=10)
    assert club.services.uptime.down_since == down_since is not None


async def test_nor_for_someone_who_was_told_before_and_cannot_open_their_hand(club):
    await club.start(DUEL, pace="live")
    club.fail()
    await (await club.awaited()).click(club.channel.last_message, label="Play")
    await club.wait(minutes=30)
    club.recover()
    await club.wait(minutes=1)
    await takes_exactly(club, 3)


async def test_a_ping_that_one_channel_failed_for_two_hours_goes_out_and_other_clocks_ran(club):
    await club.start(DUEL, [club.cleo, club.dario], pace="live", points=6)
    elsewhere, club.channel = await club.stored(), club.guild.create_text_channel("broken")
    await club.start(DUEL, pace="live")
    club.fail(path=f"/channels/{club.channel.id}/*")
    await club.turn()
    await club.wait(hours=2)
    assert (await club.services.tables.get(elsewhere.id)).paused
    assert Mover.STAND_IN not in await club.movers()
    assert "1 table cannot be delivered" in club.health_problem()
    club.recover()
    await club.wait(minutes=1)
    (message,) = club.public()
    assert (message.ping_user_ids, club.health_problem()) == ([(await club.awaited()).id], None)


async def test_the_answer_to_ones_own_click_starts_the_clock_and_saves_the_ping(club):
    await club.start(DUEL, pace="live")
    club.fail("POST", POSTS)
    await club.turn()
    await club.wait(minutes=10)
    assert "A stand-in plays <t:" in text(await club.hand(await club.awaited()))
    club.recover()
    pings = club.pings()
    await club.wait(minutes=1)
    assert club.pings() == pings
    await takes_exactly(club, 2)


async def test_a_turn_that_comes_straight_back_is_pinged_if_the_hand_could_not_show_it(club):
    await club.lobby(KOBAYAKAWA, computers=2, pace="live")
    await club.press(club.aiko, club.table, "Hard computers")
    await club.press(club.aiko, club.table, "Start")
    club.fail("PATCH", "/webhooks/*", 404, 10008)
    await club.visit(club.aiko, "Replace")
    assert club.pings() == [club.aiko.id]


async def test_quick_computers_answer_within_a_lone_players_click(club):
    await club.start(KOBAYAKAWA, [club.aiko])
    club.fail("PATCH", "/webhooks/*", 404, 10008)
    assert {"Fight", "Pass"} <= set(labels(hand := await club.visit(club.aiko, "Replace")))
    assert ("Your turn" in text(hand), club.pings()) == (True, [])


async def test_with_pings_off_the_clock_starts_when_the_table_shows_the_turn(club):
    await club.start(DUEL, pace="live")
    await club.slash(await club.other(), "settings", pings="off")
    club.fail("PATCH", POSTS + "/*")
    club.dismiss_hands()
    await club.turn()
    await club.wait(minutes=10)
    club.recover()
    await club.wait(minutes=1)
    await takes_exactly(club, 3)


def refuse_pictures(club, monkeypatch):
    """SimCord does not enforce Attach Files. Returns the times of the refusals."""
    request, refusals = club.env.bot.http.request, []

    async def strict(route, *, files=None, **details):
        if files:
            refusals.append(club.env.now())
            response = SimpleNamespace(status=403, reason="Forbidden")
            raise discord.Forbidden(response, {"code": 50013, "message": "Missing Permissions"})
        return await request(route, files=files, **details)

    monkeypatch.setattr(club.env.bot.http, "request", strict)
    return refusals


@pytest.mark.parametrize(("hours", "most_refusals", "resumes_within"), [(1, 8, 1), (72, 60, 3)])
async def test_without_attach_files_the_players_hear_once_and_the_table_resumes_by_itself(
    club, monkeypatch, hours, most_refusals, resumes_within
):
    await club.start(DUEL)
    with monkeypatch.context() as refusing:
        refusals = refuse_pictures(club, refusing)
        await club.turn()
        await club.wait(hours=hours)
    _, explanation = club.public()
    assert sorted(explanation.ping_user_ids) == [club.aiko.id, club.ben.id]
    assert "is paused" in notification(explanation)
    assert "Attach Files" in notification(explanation)
    assert 3 < len(refusals) <= most_refusals
    await club.wait(hours=resumes_within)
    (message,) = club.public()
    assert message.ping_user_ids == [(await club.awaited()).id]
    assert Mover.STAND_IN not in await club.movers()


async def test_where_nothing_can_be_posted_only_those_who_chose_it_get_one_direct_message(club):
    await club.start(DUEL)
    reader = await club.awaited()
    await club.slash(reader, "settings", pings="dm")
    club.fail(path=f"/channels/{club.channel.id}/*", status=403, code=50001)
    await club.turn()
    await club.wait(hours=5)
    (ping,) = club.direct(reader)
    assert "is paused" in notification(ping)
    assert not club.direct(await club.awaited())
    assert "Paused" in text(await club.press(reader.user, ping, "Play"))


@pytest.mark.parametrize(
    ("code", "pings"), [(50035, "off"), (50035, "channel"), (50083, "channel")]
)
async def test_any_other_refusal_pauses_the_table_too_and_it_resumes(club, code, pings):
    club.expects_errors = code == 50035
    await club.start(DUEL, pace="live")
    await club.slash(await club.other(), "settings", pings=pings)
    club.fail(path="/channels/*", status=400, code=code)
    club.dismiss_hands()
    await club.turn()
    await club.wait(minutes=10)
    assert (await club.stored()).paused
    club.recover()
    await club.wait(minutes=6)
    assert "A stand-in plays <t:" in text(club.table)
    await takes_exactly(club, 3)


async def test_a_table_whose_picture_is_invalid_still_pings(club):
    club.expects_errors = True
    await club.start(DUEL, pace="live")
    club.env.inject_error("POST", POSTS, status=400, code=50035)
    club.dismiss_hands()
    await club.turn()
    assert club.public()[-1].ping_user_ids == [(await club.awaited()).id]
    await takes_exactly(club, 3)


async def test_an_edit_that_works_is_no_recovery_while_the_ping_is_refused(club):
    await club.start(DUEL)
    reader, unreachable = await club.awaited(), await club.other()
    for member in (reader, unreachable):
        await club.slash(member, "settings", pings="dm")
    club.fail("POST", f"/channels/{club.channel.id}/*", 403, 50013)
    club.fail("POST", f"/channels/{unreachable.user.dm_channel.id}/*", 400, 40003)
    await club.turn()
    await club.wait(minutes=30)
    assert ["is paused" in message.content for message in club.direct(reader)] == [True]


async def test_trying_again_stops_well_short_of_the_ban_on_refusals(club, monkeypatch):
    monkeypatch.setattr(traffic, "_REFUSALS_ALLOWED", 2)
    await club.restart()
    await club.start(DUEL)
    refusals = refuse_pictures(club, monkeypatch)
    await club.turn()
    with club.env._bot_scope():  # SimCord makes no requests that could be traced
        for status in (403, 429):
            club.env.bot.traffic.note_refusal(status)
    await club.wait(minutes=9)
    assert len(refusals) == 1
    await club.wait(minutes=10)
    assert len(refusals) == 2


async def test_a_table_that_stays_blocked_still_closes_after_thirty_days(club):
    await club.start(DUEL)
    club.fail(path="/channels/*", status=403, code=50001)
    await club.turn()
    await club.wait(hours=2)
    await club.change(lambda table: replace(table, paused_at=table.opened_at - 29 * 24 * 3600))
    await club.wait(hours=21)
    assert (await club.stored()).is_open
    await club.wait(hours=1)
    assert (await club.stored()).ending == "expired"


async def test_the_timer_waits_for_no_computer(club, monkeypatch):
    async def think_for_ever(*_):
        await asyncio.sleep(10**6)

    for _ in range(10):
        await club.start(KOBAYAKAWA, [club.cleo], pace="live")
    await club.wait(minutes=1)
    await club.start(DUEL, pace="live")
    club.dismiss_hands()
    move = Computers.moves
    monkeypatch.setattr(
        Computers, "moves", lambda *job: (move if job[1].game is DUEL else think_for_ever)(*job)
    )
    await takes_exactly(club, 3)
    assert club.table.ping_user_ids == [(await club.awaited()).id]


@pytest.mark.parametrize("ticks_go_on", [True, False])
@pytest.mark.parametrize("clicked_first", [True, False])
async def test_time_that_the_machine_slept_is_charged_to_nobody(club, ticks_go_on, clicked_first):
    await club.start(DUEL)
    await club.wait(hours=1)
    if ticks_go_on:
        await club.sleep_machine(hours=25)
    else:
        club.set_date(timedelta(hours=25))
    if clicked_first:
        await club.hand(await club.other())
    await club.wait(minutes=16)
    await club.restart()
    await club.wait(hours=10, minutes=43)
    assert await club.movers() == []
    await club.wait(minutes=32)
    assert await club.movers() == [Mover.STAND_IN]


async def test_a_long_outage_does_not_make_an_earlier_one_forgotten(club):
    await club.start(DUEL)
    for hours in (2, 100 * 24, 1):
        await club.wait(hours=1)
        await club.restart(down_for_hours=hours)
    await club.wait(hours=8, minutes=30)
    assert await club.movers() == []
    await club.wait(hours=1)
    assert await club.movers() == [Mover.STAND_IN]


async def test_a_date_that_was_a_year_ahead_holds_up_no_invitation_or_league(club):
    for wrong_by in (365, 0):
        club.set_date(timedelta(days=wrong_by))
        for _ in range(2):
            await club.slash(club.cleo, "elements start", invite=club.dario)
            assert club.dario.id in club.public()[-1].ping_user_ids
            await club.press(club.cleo, club.table, "Cancel")
        if wrong_by:
            await (league := League(club)).open(DUEL, 2)
    await club.wait(hours=31)
    assert await league.tables()


async def test_a_small_jump_of_the_date_is_not_charged_either(club):
    await club.start(DUEL, pace="live")
    await club.wait(minutes=1)
    club.set_date(timedelta(seconds=50))
    await club.slash(await club.awaited(), "settings", pings="channel")
    await takes_exactly(club, 2)


@pytest.mark.parametrize("restarted", [True, False])
async def test_a_date_that_was_a_year_ahead_leaves_no_limit_a_year_long(club, restarted):
    await club.lobby(KOBAYAKAWA)
    lobby = club.table
    await club.wait(minutes=1)
    club.set_date(timedelta(days=365))
    await club.restart()
    await club.start(DUEL, [club.cleo, club.dario], pace="live")
    opened_then = await club.stored()
    club.set_date(timedelta())
    if restarted:
        await club.restart()
    await club.start(DUEL, pace="live")
    assert f"<t:{round(club.env.now().timestamp()) + 180}:R>" in text(club.table)
    await takes_exactly(club, 3)
    assert (await club.services.tables.get(opened_then.id)).moves
    await club.wait(hours=24)
    assert "expired" in text(lobby)


async def test_a_finished_table_that_stays_refused_is_given_up_after_thirty_days(club):
    await club.start(DUEL)
    club.fail(path="/channels/*", status=403, code=50001)
    await club.resign(club.aiko)
    await club.wait(hours=31 * 24)
    club.recover()
    calls = len(club.env.http_requests)
    await club.wait(hours=3 * 24)
    assert club.env.http_requests[calls:] == []


async def test_a_table_whose_pings_alone_are_refused_is_paused_since_the_first_one(club):
    send = discord.PartialMessageable.send

    async def only_silently(channel, **message):
        if not message["silent"]:
            raise discord.Forbidden(SimpleNamespace(status=403, reason=""), "")
        return await send(channel, **message)

    await club.start(DUEL)
    with patch.object(discord.PartialMessageable, "send", only_silently):
        club.dismiss_hands()
        await club.turn()
        since = (await club.stored()).paused_at
        await club.wait(hours=2)
    assert (await club.stored()).paused_at == since is not None


async def test_a_turn_is_pinged_once_after_a_vacation_however_late_its_clock_is_advanced(club):
    await club.start(DUEL)
    traveller, advancing = await club.other(), club.services.timer._advancing
    await club.slash(traveller, "away", days=2)
    await club.turn()
    pings, advance = club.pings(), advancing._job

    async def late(table_id):
        await asyncio.sleep(2)
        await advance(table_id)

    advancing._job = late
    await club.wait(hours=49)
    assert club.pings() == [*pings, traveller.id]
