import asyncio
from contextlib import suppress
from functools import partial
from random import Random
from types import SimpleNamespace

import discord
import pytest
from discord.http import Route

from bot.app import create_bot
from bot.delivery import rate_limit, traffic
from bot.delivery.priorities import AT_ONCE, EDIT, HELD_PING, LIVE_PING, PING, REMINDER, TIDYING
from bot.delivery.rate_limit import RateLimiter
from bot.delivery.traffic import Traffic
from bot.interactions import in_progress
from bot.login import Logins
from bot.messages.blocks import Post
from bot.settings import Settings
from engines.catalog import GAMES
from tests.standin.server import NO_ROUTE_LIMITS, TOKEN, stand_in
from tests.support.club import open_club
from tests.support.messages import text

DUEL = GAMES["elements"]


async def test_open_tables_are_limited_for_each_person_and_server(tmp_path):
    async with open_club(tmp_path / "db", tables_per_person=2, tables_per_server=3) as club:
        for host in (club.aiko, club.aiko, club.ben):
            await club.lobby(DUEL, [host])
        assert "as many open tables as you may be: 2" in text(
            await club.press(club.aiko, club.table, "Join")
        )
        assert "may be: 2" in text(await club.slash(club.aiko, "elements start"))
        assert "as it may: 3" in text(await club.slash(club.cleo, "elements start"))
        await club.press(club.ben, club.table, "Cancel")
        assert "Join" in str((await club.slash(club.cleo, "elements start")).components)


async def test_clicks_are_limited_for_each_person(tmp_path, monkeypatch):
    now = [100.0]
    monkeypatch.setattr(in_progress, "perf_counter", lambda: now[0])
    async with open_club(tmp_path / "db", clicks_per_second=1) as club:
        await club.lobby(DUEL)

        async def refused(member):
            return "too fast" in text(await club.press(member, club.table, "Rules"))

        assert [await refused(club.ben) for _ in range(6)] == [False] * 5 + [True]
        assert not await refused(club.cleo)
        now[0] += 5.1
        assert not await refused(club.ben)


@pytest.fixture
def clock(monkeypatch):
    """The limiter's, which moves only when it sleeps."""
    now = SimpleNamespace(seconds=0.0)

    async def sleep(seconds):
        until = now.seconds + seconds
        for _ in range(10):
            await asyncio.sleep(0)
        now.seconds = max(now.seconds, until)

    monkeypatch.setattr(rate_limit, "loop_time", lambda: now.seconds)
    monkeypatch.setattr(traffic, "loop_time", lambda: now.seconds)
    monkeypatch.setattr(traffic, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    monkeypatch.setattr(rate_limit, "_PREPARING_AT_ONCE", 1)
    monkeypatch.setattr(rate_limit, "_READY_AT_ONCE", 1)
    return now


async def test_no_latency_or_retry_overshoots_the_limit_and_every_refusal_is_counted(
    tmp_path, monkeypatch
):
    rng = Random(0)
    uneven = {"latency": lambda: rng.choice([0, 0, 0.4]), "route_limits": NO_ROUTE_LIMITS}
    async with (
        stand_in(global_limit=20, **uneven) as server,
        create_bot(Settings(tmp_path / "db", calls_per_second=20)) as bot,
    ):
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        await bot.login(TOKEN)
        server.inject("POST /channels/1./", 429, times=10)
        server.inject("POST /channels/2./", 403, times=3)

        async def post(channel):
            compose = partial(asyncio.sleep, 0, Post("A table"))
            with suppress(discord.Forbidden):
                await bot.services.channels.post(channel, compose, EDIT, channel, channel)

        await asyncio.gather(*map(post, range(10, 55)), *(bot.application_info() for _ in range(5)))
    assert (server.refusals, len(server.messages)) == ({}, 42)
    assert bot.traffic.refused == {429: 10, 403: 3}


async def test_calls_that_wait_behind_a_retry_do_not_keep_its_permit(tmp_path, monkeypatch):
    async with (
        stand_in() as server,
        create_bot(Settings(tmp_path / "db", calls_per_second=4)) as bot,
    ):
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        await bot.login(TOKEN)
        server.inject("POST /users/@me/channels", 429, retry_after=2.2)
        calls = (
            bot.services.channels.call(n, partial(bot.create_dm, discord.Object(n)), EDIT)
            for n in range(1, 7)  # which are all one bucket to discord.py
        )
        assert len(await asyncio.wait_for(asyncio.gather(*calls), 20)) == 6


async def order_of(calls, then=lambda limiter: None):
    """Each is a name, a bucket and a priority. A second passes a call, and "slow" ends last."""
    permits = 1 + any(name == "slow" for name, *_ in calls)  # which keeps one for itself
    limiter, passed, slow = RateLimiter(Traffic(permits)), [], asyncio.Event()

    async def call(table_id, name, bucket, priority):
        async with limiter.call(bucket, priority, table_id):
            passed.append(name)
            if len(passed) == len(calls) - 1:
                slow.set()
            if name == "slow":
                await slow.wait()

    async with limiter.place("all queue behind this", AT_ONCE):
        tasks = [asyncio.create_task(call(n, *details)) for n, details in enumerate(calls)]
        await asyncio.sleep(0)
        then(limiter)
    await asyncio.wait_for(asyncio.gather(*tasks), 60)
    return passed


async def test_the_limiter_lets_pings_go_first_and_one_slow_channel_holds_up_no_other(clock):
    calls = [
        ("slow", 1, PING),
        ("behind the slow one", 1, PING),
        ("deletion", 2, TIDYING),
        ("held ping", 3, HELD_PING),
        ("edit", 4, EDIT),
        ("hurried", 5, TIDYING),
        ("ping", 6, PING),
    ]
    assert await order_of(calls, lambda limiter: limiter.hurry(5, PING)) == [
        *("slow", "ping", "hurried", "edit", "held ping", "deletion", "behind the slow one")
    ]


async def test_a_live_ping_goes_first_and_what_has_waited_long_enough_goes_before_a_new_ping(clock):
    def a_minute_later(limiter):
        clock.seconds += 60
        for owner in (0, 1):
            limiter.hurry(owner, PING if owner else LIVE_PING)

    calls = [("live", 0, TIDYING), ("ping", 1, TIDYING), ("deletion", 2, TIDYING)]
    calls += [("edit", 3, EDIT), ("reminder", 4, REMINDER), ("held", 5, HELD_PING)]
    order = ["live", "reminder", "edit", "ping", "held", "deletion"]
    assert await order_of(calls, a_minute_later) == order


@pytest.mark.parametrize("shards", [1, 4])
async def test_a_crash_loop_stays_far_below_a_thousand_logins_a_day(club, shards):
    now, logins, waits = 0.0, 0, []
    while now < 24 * 3600:
        fresh = Logins(club.store)  # as after a restart
        waits.append(await fresh.wait_before_next(now, shards))
        now += waits[-1]
        for _ in range(shards):
            await fresh.note(now)
        now, logins = now + 2, logins + shards
    assert waits[:10] == [0] * 10
    assert logins < 400


async def test_the_limiter_keeps_the_time_that_it_sleeps_on(tmp_path):
    async with open_club(tmp_path / "db", calls_per_second=1) as club:
        await club.start(DUEL, pace="live")
        await club.wait(minutes=4)
        assert "A stand-in played" in text(club.table)
