"""Two hundred people, against the stand-in and its limits."""

import math
from time import time

import pytest

from bot.runtime.outbox import Outbox
from data.database import Database
from data.delivery import Delivery, Key
from data.records import Pace
from data.store import Store
from data.tournaments import Entrant, Tournament, TournamentStore
from tests.standin.crowd import Crowd
from tests.standin.process import kamon, until
from tests.standin.seeding import channel_of, query, seed_tables, server_of, undelivered
from tests.standin.server import ROUTE_LIMITS, TOKEN, stand_in


@pytest.fixture
async def path(tmp_path):
    await seed_tables(path := tmp_path / "kamon.sqlite3", 2)
    database = await Database.open(path)
    saving = TournamentStore(database).saving(
        Tournament(
            id=1,
            guild_id=server_of(1),
            channel_id=channel_of(1),
            organiser=1,
            name="Open",
            game_id="kobayakawa",
            options={"rounds": 3},
            pace=Pace.DAY,
            games_each=3,
            closes_at=time(),
            entrants=tuple(Entrant(n, f"Player {n}") for n in range(1, 201)),
        )
    )
    await Outbox(Store(database)).update(Key("tournament", 1), Delivery.outdated, saving)
    await database.close()

    return path


def opened(path):
    return query(
        path,
        "SELECT t.channel_id, message_id FROM tables AS t JOIN outbox"
        " ON subject_id = id WHERE event_id AND kind = 'table'",
    )


async def test_its_tables_open_once_each_through_a_kill_and_hold_up_no_other_ping(tmp_path, path):
    async with stand_in() as discord:
        discord.kinds[channel_of(1)] = 0
        crowd = Crowd(discord, path)
        other = crowd.tables[2]
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN):
            await until(lambda: len(opened(path)) >= 20)
        await until(lambda: not discord.gateway.sessions)
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN) as bot:
            await until(lambda: len(opened(path)) >= 40)
            await crowd.take_turn(other, other.awaited)
            calls = discord.count("POST /channels/")
            await until(lambda: other.pings)
            assert discord.count("POST /channels/") - calls <= 20
            assert len(opened(path)) < 150
            await until(lambda: len(opened(path)) == 150 and not undelivered(path))
    assert len({channel for channel, _ in opened(path)}) == len(discord.kinds) - 1 == 150
    pinged = [[m.pinged for m in discord.channels[channel].values()] for channel, _ in opened(path)]
    assert all(list(map(len, posts)) == [1, 3] for posts in pinged)
    assert (discord.refusals.total() <= 2, "ERROR" in bot.output) == (True, False)


async def test_nor_do_they_when_all_queue_for_that_pings_own_channel(tmp_path, path):
    async with stand_in(route_limits=ROUTE_LIMITS | {"POST": (5, 1.0)}) as discord:
        discord.inject("POST /channels/.*/threads", 400, 160006, times=math.inf)
        crowd, posts = Crowd(discord, path), "POST /channels/.*/messages"
        other = crowd.tables[2]
        async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN):
            await until(lambda: len(opened(path)) >= 80)
            await crowd.take_turn(other, other.awaited)
            before = discord.count(posts)
            await until(lambda: other.pings)
            assert discord.count(posts) - before <= 10 < len(undelivered(path)) - 20
