"""Playing whole games while the bot is killed again and again."""

import asyncio
from random import Random
from typing import NamedTuple

from tests.standin.crowd import Crowd
from tests.standin.process import kamon, until
from tests.standin.seeding import query, seed_tables, undelivered
from tests.standin.server import TOKEN, stand_in


class Damage(NamedTuple):
    kills_during_play: int
    confirmed_moves: int
    lost_moves: int
    doubled_moves: int
    unfinished_tables: int  # which is also what a missed ping comes to
    stray_messages: int


async def play_through_kills(folder, tables, kills, seconds_to_finish=120):
    database, rng, done = folder / "kamon.sqlite3", Random(0), 0
    await seed_tables(database, tables, short=True)
    # Some latency widens the gaps that a kill can fall into. Nonces are forgotten at once, as
    # after a long outage, so that a repeated post really does leave a duplicate.
    async with stand_in(latency=0.01, channel_limit=(50, 1.0), nonce_seconds=0) as discord:
        crowd = Crowd(discord, database)
        playing = asyncio.gather(*map(crowd.play_out, crowd.tables.values()))
        try:
            while done < kills and not playing.done():
                async with kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN):
                    await until(lambda: discord.gateway.sessions)
                    await asyncio.sleep(rng.uniform(0.05, 0.9))
                await until(lambda: not discord.gateway.sessions)
                done += 1
            async with kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN):
                await asyncio.wait([playing], timeout=seconds_to_finish)
                await until(lambda: not undelivered(database))
        finally:
            playing.cancel()
    lost, doubled = crowd.audit()
    unfinished = len(query(database, "SELECT 1 FROM tables WHERE status != 'finished'"))
    strays = sum(len(crowd.table_messages(table)) - 1 for table in crowd.tables.values())
    return Damage(done, len(crowd.confirmed), len(lost), len(doubled), unfinished, strays)
