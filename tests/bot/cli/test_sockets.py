"""The real bot as its own process, on Discord's bad days."""

import asyncio
import math
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.cli.health import pulse_file
from tests.standin.crowd import Crowd
from tests.standin.kills import play_through_kills
from tests.standin.process import kamon, until, workers_of
from tests.standin.seeding import (
    channel_of,
    move_to_channel,
    owe_pings,
    person_at,
    query,
    seed_tables,
    server_of,
    undelivered,
)
from tests.standin.server import NO_ROUTE_LIMITS, ROUTE_LIMITS, TOKEN, stand_in
from tests.support.messages import Control, control, onward, text

POSTS = rf"POST /channels/{channel_of(1)}/messages"


@pytest.fixture
async def twelve_tables(tmp_path_factory):
    """They are dealt once, and copied for each test."""
    if not (path := tmp_path_factory.getbasetemp() / "twelve.sqlite3").exists():
        await seed_tables(path, 12)
    return path


@pytest.fixture
async def site(tmp_path, twelve_tables):
    """Twelve tables under way. `table` is one of Elements, where each turn is one move."""
    database = tmp_path / "kamon.sqlite3"
    shutil.copy(twelve_tables, database)
    async with stand_in() as discord:
        crowd = Crowd(discord, database)
        settings = {"DISCORD_TOKEN": TOKEN, "STANDIN_HERE_SECONDS": "-1"}
        async with kamon(discord.port, tmp_path, "run", **settings) as bot:
            await until(lambda: discord.gateway.sessions)
            tables = list(crowd.tables.values())
            yield SimpleNamespace(
                discord=discord,
                crowd=crowd,
                bot=bot,
                database=database,
                table=tables[1],
                tables=tables,
            )


async def ready_to_move(site, table):
    person = table.awaited
    hand = await site.crowd.read_hand(table, person)
    return person, hand, next(c for c in onward(hand) if c.action.startswith("move:"))


async def pass_turn(site, table):
    """Returns the condition that the next player has been pinged."""
    mover, hand, choice = await ready_to_move(site, table)
    await site.crowd.press(table, mover, hand, choice)
    return lambda: table.awaited != mover and table.message.pinged == (table.awaited,)


def slash(site, person, command, **option):
    data = {"id": "1", "name": command, "type": 1, "options": [{"options": [], **option}]}
    return site.discord.interact(person, server_of(1), channel_of(1), data).answer


def stored(site, column, table):
    return query(site.database, f"SELECT {column} FROM tables WHERE id = ?", table.number + 1)[0][0]


def pulse(site):
    file = pulse_file(site.database)
    return file.read_text() if file.exists() else None


def moves_made(site):
    return query(site.database, "SELECT count(*) FROM moves")[0][0]


async def test_kills_lose_nothing_double_nothing_and_leave_nothing_behind(tmp_path):
    damage = await play_through_kills(tmp_path, tables=4, kills=5)
    assert damage.kills == 5 <= damage.moves_before_kills
    assert damage[2:] == (0, 0, 0, 0, 0)


async def test_twenty_clicks_at_once_on_one_button_move_once(site):
    person, _, choice = await ready_to_move(site, site.table)
    before, public = moves_made(site), site.table.message
    answers = await asyncio.gather(
        *(site.crowd.press(site.table, person, public, choice) for _ in range(20))
    )
    assert moves_made(site) == before + 1
    assert all("### Your hand" in text(answer) and "⚠️" not in text(answer) for answer in answers)
    await until(lambda: site.table.awaited != person)
    assert site.discord.count(POSTS) == 1


async def race(site, lobby, *clicks):
    interactions = [
        site.crowd.click(site.table, person, lobby, control(lobby, label))
        for person, label in clicks
    ]
    await until(lambda: all(interaction.acknowledged for interaction in interactions))
    (table_id, status), *_ = query(site.database, "SELECT id, status FROM tables ORDER BY id DESC")
    seats = query(site.database, "SELECT person FROM seats WHERE table_id = ?", table_id)
    return status, [user for (user,) in seats]


async def test_the_last_seat_is_taken_once_and_start_races_leave_cleanly(site):
    outcomes = set()
    for order in (1, -1):
        lobby = await slash(site, 1, "elements", type=1, name="start")
        _, people = await race(site, lobby, *((person, "Join") for person in range(2, 9)))
        assert len(people) == 2
        status, left = await race(site, lobby, *[(1, "Start"), (people[1], "Leave")][::order])
        outcomes.add((status, len(left)))
    assert outcomes <= {("playing", 2), ("lobby", 1)}


async def test_errors_that_block_a_table_pause_it_alone_until_a_click_finds_them_gone(site):
    table, other = site.table, site.tables[5]
    for status, code in ((404, 10003), (404, 10004), (403, 50001), (403, 50013), (403, 160005)):
        site.discord.inject(POSTS, status, code, times=math.inf)
        site.discord.route_limits, tried = NO_ROUTE_LIMITS, site.discord.count(POSTS)
        pinged = await pass_turn(site, table)
        await until(lambda: stored(site, "paused_at", table))
        await until(
            lambda: not query(site.database, "SELECT 1 FROM outbox WHERE notices LIKE '%paused%'")
        )
        if code == 10003:
            await until(await pass_turn(site, other))
        assert site.discord.count(POSTS) == tried + 1 + (status == 403)  # and once in plain text
        site.discord.faults.clear()
        assert "Paused" in text(await site.crowd.open_hand(table, person_at(1, 0)))
        await until(pinged)
        assert stored(site, "paused_at", table) is None


async def test_a_429_and_a_burst_of_5xx_delay_one_table_and_leave_it_one_message(site):
    site.discord.inject(POSTS, 429, times=2)
    site.discord.inject(POSTS, 502)
    site.discord.inject(POSTS, 503, after_effect=True)
    site.discord.inject(rf"DELETE /channels/{channel_of(5)}/", 503)
    waits = [await pass_turn(site, table) for table in (site.table, site.tables[5], site.tables[9])]
    await until(lambda: all(pinged() for pinged in waits))
    await until(lambda: not undelivered(site.database))
    for table in (site.table, site.tables[5]):
        assert site.crowd.table_messages(table) == [table.message]
    assert site.discord.count(POSTS) == 5


async def test_an_invalid_body_is_logged_and_not_retried(site):
    site.discord.inject(POSTS, 400, 50035, times=math.inf)
    await pass_turn(site, site.table)
    await until(lambda: "invalid" in site.bot.output)
    await until(await pass_turn(site, site.tables[5]))
    assert "attempt" not in site.bot.output
    assert site.discord.count(POSTS) <= 3  # the table, then its ping alone, then word of the pause


async def test_a_move_stands_when_its_answer_is_late_or_doubled(site):
    for table, (status, code) in zip(site.tables[1::4], ((404, 10062), (400, 40060)), strict=False):
        mover, hand, choice = await ready_to_move(site, table)
        site.discord.inject("POST /interactions/", status, code)
        site.crowd.click(table, mover, hand, choice)
        await until(lambda table=table, mover=mover: table.awaited != mover)
    assert "Traceback" not in site.bot.output


async def test_a_message_that_is_gone_or_archived_is_posted_again(site):
    for table, spoil in zip(site.tables[::4], ("gone", "archived"), strict=False):
        old = table.message
        if spoil == "gone":
            site.discord.remove_message(old)
        else:
            site.discord.archived.add(old.channel_id)
        resign = Control("Yes, resign", f"k1:{table.number + 1}:0:resign:")
        other = next(
            p for seat in range(4) if (p := person_at(table.number, seat)) != table.awaited
        )
        await site.crowd.press(table, other, old, resign)
        await until(lambda table=table, old=old: table.message is not old)
        assert "has left" in text(table.message)
        assert table.message.pinged == ()


async def test_a_refused_direct_message_falls_back_to_the_channel(site):
    for table, code in zip(site.tables[1::4], (50007, 50278), strict=False):
        (reader,) = {person_at(table.number, seat) for seat in (0, 1)} - {table.awaited}
        await slash(site, reader, "settings", type=3, name="pings", value="dm")
        site.discord.inject(f"POST /channels/{reader}/", 403, code)
        await until(await pass_turn(site, table))
        assert site.discord.count(f"POST /channels/{reader}/") == 1
    assert query(site.database, "SELECT * FROM preferences WHERE pings = 'dm'") == []


async def test_a_click_made_while_the_gateway_is_down_is_played_after_the_resume(site, tmp_path):
    async def health():
        async with kamon(site.discord.port, tmp_path, "health") as check:
            return await check.exit_code(), check.output

    await until(lambda: pulse(site) == "well")
    assert (await health())[0] == 0
    mover, hand, choice = await ready_to_move(site, site.table)
    site.discord.gateway.accepts_resumes.clear()
    await site.discord.gateway.drop()
    await until(lambda: pulse(site) != "well")
    complaint = "kamon: The bot is running, but it is not connected to Discord's gateway.\n"
    assert await health() == (1, complaint)
    answer = asyncio.create_task(site.crowd.press(site.table, mover, hand, choice))
    await asyncio.sleep(0)
    site.discord.gateway.accepts_resumes.set()
    assert "⚠️" not in text(await answer)
    assert (site.discord.gateway.resumed, len(site.discord.gateway.identified)) == (1, 1)
    await until(lambda: site.table.awaited != mover)


async def test_everyone_is_told_when_a_locked_database_has_not_saved_their_move(site):
    tables = site.tables[1::4]
    ready, before = [await ready_to_move(site, table) for table in tables], moves_made(site)
    with closing(sqlite3.connect(site.database, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        answers = await asyncio.gather(
            *(site.crowd.press(t, *click) for t, click in zip(tables, ready, strict=True))
        )
    assert all("not saved" in text(answer) and answer.ephemeral for answer in answers)
    assert site.crowd.deferred  # each waits its turn for the lock, so the last outlasts 3 seconds
    assert moves_made(site) == before
    assert "⚠️" not in text(await site.crowd.press(tables[0], *ready[0]))


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_is_told_too_and_play_goes_on_when_there_is_room(site):
    click, before = await ready_to_move(site, site.table), moves_made(site)
    resource = pytest.importorskip("resource")
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(site.bot.process.pid, resource.RLIMIT_FSIZE, (1, unlimited))
    assert "not saved" in text(await site.crowd.press(site.table, *click))
    resource.prlimit(site.bot.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert "⚠️" not in text(await site.crowd.press(site.table, *click))
    assert moves_made(site) == before + 1


async def test_a_table_that_cannot_be_replayed_is_set_aside_and_logged(site):
    query(site.database, "UPDATE moves SET notation = 'castle' WHERE table_id = 3 AND number = 0")
    assert "set aside" in text(await site.crowd.open_hand(site.tables[2], site.tables[2].awaited))
    await until(lambda: "Table 3 cannot be replayed" in site.bot.output)
    assert stored(site, "due_at", site.tables[2]) is None
    assert stored(site, "status", site.tables[2]) == "playing"
    await until(await pass_turn(site, site.table))


async def test_a_second_run_is_refused_but_doctor_and_backup_work_and_the_backup_restores(
    site, tmp_path
):
    async def run(*arguments, **settings):
        async with kamon(
            site.discord.port, tmp_path, *arguments, DISCORD_TOKEN=TOKEN, **settings
        ) as command:
            return await command.exit_code(), command.output

    status, output = await run("run")
    assert (status, "Another `kamon run`" in output) == (1, True)
    status, output = await run("doctor")
    assert (status, "Commands: all there" in output) == (0, True)
    await until(await pass_turn(site, site.table))
    assert (await run("backup", "copy.sqlite3"))[0] == 0
    assert "exists already" in (await run("backup", "copy.sqlite3"))[1]

    site.bot.process.kill()
    await until(lambda: not site.discord.gateway.sessions)
    async with kamon(
        site.discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN, KAMON_DATABASE="copy.sqlite3"
    ):
        await until(lambda: site.discord.gateway.sessions)
        await until(await pass_turn(site, site.table))


async def test_a_burst_of_turns_stays_under_the_global_limit(tmp_path):
    await seed_tables(tmp_path / "kamon.sqlite3", 80, distinct=20)
    async with stand_in() as discord:
        crowd = Crowd(discord, tmp_path / "kamon.sqlite3")
        owe_pings(crowd.database)
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN):
            await until(lambda: all(table.message.pinged for table in crowd.tables.values()))
    assert discord.refusals.total() <= 2  # a busy machine can bunch calls on their way


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_play_goes_on_when_the_drawing_process_dies(site):
    (drawer,) = await until(lambda: workers_of(site.bot.process.pid))
    await until(await pass_turn(site, site.table))
    os.kill(drawer, signal.SIGKILL)
    await until(await pass_turn(site, site.table))
    assert "Traceback" not in site.bot.output


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_commands_are_answered_while_the_drawing_process_hangs(site):
    (drawer,) = await until(lambda: workers_of(site.bot.process.pid))
    os.kill(drawer, signal.SIGSTOP)
    try:
        lobby = await asyncio.wait_for(slash(site, 1, "elements", type=1, name="start"), 60)
    finally:
        os.kill(drawer, signal.SIGKILL)
    assert control(lobby, "Join")


async def test_a_live_ping_and_a_join_overtake_two_hundred_pings_in_their_channel(tmp_path):
    database, busy = tmp_path / "kamon.sqlite3", channel_of(1)
    await seed_tables(database, 202, distinct=20)
    async with stand_in(route_limits=ROUTE_LIMITS | {"POST": (5, 1.0)}) as discord:
        site = SimpleNamespace(discord=discord, crowd=Crowd(discord, database))
        live = site.crowd.tables[2]
        discord.on_post = discord.on_edit = lambda message: None
        query(database, "UPDATE tables SET pace = 'live' WHERE id = 2")
        move_to_channel(database, busy, "id > 2", with_posts=False)
        owe_pings(database, "id > 2")
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN):
            await until(lambda: discord.count(POSTS) > 10)
            lobby = await slash(site, 1, "elements", type=1, name="start")
            mover, hand, choice = await ready_to_move(site, live)
            site.crowd.click(live, 2, lobby, control(lobby, "Join"))
            await site.crowd.press(live, mover, hand, choice)
            posts = discord.count(POSTS)
            (other,) = {person_at(1, 0), person_at(1, 1)} - {mover}
            await until(lambda: any(m.pinged == (other,) for m in discord.channels[busy].values()))
            await until(lambda: "P2" in lobby.content)
            assert discord.count(POSTS) - posts <= 20 < len(undelivered(database))


async def test_an_edit_or_a_deletion_that_discord_keeps_waiting_holds_up_no_ping(site):
    table = site.table
    site.discord.inject(r"(PATCH|DELETE) /channels/", 429, 30046, math.inf, retry_after=3600)
    (other,) = {person_at(1, 0), person_at(1, 1)} - {table.awaited}
    more_time = Control("", f"k1:2:0:extend:{table.awaited}")
    await site.crowd.press(table, other, table.message, more_time)
    await until(lambda: site.discord.count("PATCH /channels/"))
    for _ in range(2):
        await until(await pass_turn(site, table))
    assert site.discord.count("DELETE /channels/") == 1
    (other,) = {person_at(1, 0), person_at(1, 1)} - {table.awaited}
    await site.crowd.press(
        table, other, table.message, Control("", f"k1:2:0:extend:{table.awaited}")
    )
    await until(lambda: "more time was given" in text(table.message))


async def test_a_slow_command_is_deferred_and_then_answered_by_an_edit(site):
    with closing(sqlite3.connect(site.database, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        answers = await asyncio.wait_for(
            asyncio.gather(
                *(slash(site, n, "away", type=4, name="days", value=1) for n in range(1, 4))
            ),
            60,
        )
    assert all("not saved" in text(answer) and answer.ephemeral for answer in answers)
    assert site.discord.count("PATCH /webhooks/.*/@original") >= 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_lobby_that_is_too_slow_for_its_answer_is_posted_and_its_host_told(site):
    (drawer,) = await until(lambda: workers_of(site.bot.process.pid))
    os.kill(drawer, signal.SIGSTOP)
    try:
        with closing(sqlite3.connect(site.database, isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            answer = slash(site, 1, "elements", type=1, name="start")
            await asyncio.sleep(1)
        assert "Your table is open" in text(await asyncio.wait_for(answer, 60))
    finally:
        os.kill(drawer, signal.SIGKILL)
    await until(lambda: "Needs 1 more" in str(site.discord.channels[channel_of(1)]))


async def test_sigterm_under_load_answers_the_clicks_that_it_has_begun(site):
    site.discord.latency = lambda: 0.2
    await site.crowd.open_hand(site.table, site.table.awaited)
    people = [(t, person_at(t.number, seat)) for t in site.tables for seat in (0, 1)] * 3
    clicks = [asyncio.create_task(site.crowd.open_hand(*who)) for who in people]
    await until(lambda: site.discord.count("POST /interactions/") > 5)
    site.bot.process.terminate()
    assert await site.bot.exit_code() == 0
    assert ("Traceback" in site.bot.output, "ERROR" in site.bot.output) == (False, False)
    assert all(await asyncio.gather(*clicks))


async def test_the_ping_of_a_move_overtakes_those_that_were_held(tmp_path):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 202, distinct=20)
    async with stand_in() as discord:
        site = SimpleNamespace(discord=discord, crowd=Crowd(discord, database))
        owe_pings(database, "id > 2")
        slowly = {"KAMON_CALLS_PER_SECOND": "10"}
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN, **slowly):
            await until(lambda: discord.count("POST /channels/") > 5)
            await until(await pass_turn(site, site.crowd.tables[2]))
            assert discord.count("POST /channels/") < 100


async def test_a_hand_arrives_though_discord_takes_a_refused_update_for_the_answer(site):
    mover, hand, choice = await ready_to_move(site, site.table)
    site.discord.counts_refused_updates = True
    answer = await site.crowd.press(site.table, mover, hand, choice)
    assert (answer is hand, answer.ephemeral, "### Your hand" in text(answer)) == (
        False,
        True,
        True,
    )
    assert "another bot" not in site.bot.output


async def test_a_second_bot_on_the_token_is_named_as_the_likely_cause(site, tmp_path):
    (elsewhere := tmp_path / "forgotten").mkdir()
    async with kamon(site.discord.port, elsewhere, "run", DISCORD_TOKEN=TOKEN) as other:
        await until(lambda: len(site.discord.gateway.sessions) == 2)
        await slash(site, 1, "elements", type=1, name="start")
        await until(lambda: "another bot is most likely running" in other.output + site.bot.output)
    assert "in time" not in other.output + site.bot.output
