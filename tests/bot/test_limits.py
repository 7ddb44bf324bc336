import asyncio

import pytest

from bot.delivery import rate_limit
from bot.delivery.rate_limit import RateLimiter
from bot.interactions import throttle
from bot.login import Logins
from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.messages import text

DUEL = GAMES["elements"]


async def test_open_tables_are_limited_for_each_person_and_server(tmp_path):
    async with open_club(tmp_path / "db", tables_per_person=2, tables_per_server=3) as club:
        for host in (club.aiko, club.aiko, club.ben):
            await club.lobby(DUEL, [host])
        assert "2 open tables, which is the limit" in text(
            await club.press(club.aiko, club.table, "Join")
        )
        assert "You are at 2" in text(await club.slash(club.aiko, "elements start"))
        assert "This server has 3" in text(await club.slash(club.cleo, "elements start"))
        await club.press(club.ben, club.table, "Cancel")
        assert "Join" in str((await club.slash(club.cleo, "elements start")).components)


async def test_clicks_are_limited_for_each_person(tmp_path, monkeypatch):
    now = [100.0]
    monkeypatch.setattr(throttle, "perf_counter", lambda: now[0])
    async with open_club(tmp_path / "db", clicks_per_second=1) as club:
        await club.lobby(DUEL)

        async def refused(member):
            return "too fast" in text(await club.press(member, club.table, "Rules"))

        assert [await refused(club.ben) for _ in range(6)] == [False] * 5 + [True]
        assert not await refused(club.cleo)
        now[0] += 5.1
        assert not await refused(club.ben)


async def test_a_call_keeps_its_place_at_the_limiter_however_long_its_picture_takes(monkeypatch):
    now, passed = [0.0], asyncio.Event()
    monkeypatch.setattr(rate_limit, "_now", lambda: now[0])
    limiter = RateLimiter(calls_per_second=1)

    async def second_call():
        async with limiter.call(2, within=60):
            passed.set()

    async def passes_after(seconds):
        await asyncio.sleep(0)
        now[0] += seconds
        limiter._admit()
        await asyncio.sleep(0.01)
        return passed.is_set()

    async with limiter.place(1, within=60) as sending:
        second = asyncio.create_task(second_call())
        assert not await passes_after(60)
        sending()
    assert not await passes_after(0.9)
    assert await passes_after(0.2)
    await second


async def order_of(monkeypatch, calls, seconds_each, then=lambda limiter: None):
    """Each call is a name, a bucket and the time to its deadline. "slow" ends after the others."""
    now, passed, slow = [0.0], [], asyncio.Future()
    monkeypatch.setattr(rate_limit, "_now", lambda: now[0])
    limiter = RateLimiter(calls_per_second=1)

    async def call(table_id, name, bucket, within):
        async with limiter.call(bucket, within, table_id):
            passed.append(name)
            await (slow if name == "slow" else asyncio.sleep(0))

    tasks = [asyncio.create_task(call(n, *details)) for n, details in enumerate(calls)]
    await asyncio.sleep(0.01)
    then(limiter)
    for step in range(len(calls) + 1):
        if step == len(calls) - 1:
            slow.set_result(None)
            await asyncio.sleep(0.01)
        now[0] += seconds_each
        limiter._admit()
        await asyncio.sleep(0.01)
    await asyncio.gather(*tasks)
    return passed


async def test_the_limiter_lets_pings_go_first_and_one_slow_channel_holds_up_no_other(monkeypatch):
    calls = [
        ("slow", 1, 180),
        ("behind the slow one", 1, 180),
        ("edit", 3, None),
        ("hurried edit", 4, None),
        ("ping", 6, 180),
    ]
    passed = await order_of(monkeypatch, calls, 3, lambda limiter: limiter.hurry(3, 180))
    assert passed == ["slow", "ping", "hurried edit", "edit", "behind the slow one"]


async def test_the_nearest_deadline_goes_first_and_edits_that_have_aged_take_turns(monkeypatch):
    day = [(f"day {n}", "posts", 43200) for n in range(6)]
    edits = [(f"edit {n}", "edits", None) for n in range(2)]
    calls = [*day, *edits, ("slow pace", "posts", 259200), ("live", "posts", 180)]
    assert await order_of(monkeypatch, calls, 1) == [
        *("day 0", "live", "day 1", "edit 0", "day 2", "edit 1"),
        *("day 3", "day 4", "day 5", "slow pace"),
    ]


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
