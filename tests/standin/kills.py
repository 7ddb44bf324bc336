"""Playing whole games while the bot is killed again and again."""

import asyncio
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tests.standin.crowd import Crowd
from tests.standin.process import kamon, until
from tests.standin.seeding import seed_tables, undelivered
from tests.standin.server import NO_ROUTE_LIMITS, TOKEN, stand_in

_STALLED_SECONDS = 15


class Damage(NamedTuple):
    kills: int  # only those that followed a confirmed move
    moves_before_kills: int
    lost_moves: int
    doubled_moves: int
    unfinished_tables: int  # which is what a missing ping comes to
    stray_messages: int  # or missing ones
    errors_after_kills: int


async def play_through_kills(folder, tables, kills, **settings):
    database, rng = folder / "kamon.sqlite3", Random(0)
    await seed_tables(database, tables + kills, short=True)
    # Some latency widens the gaps that a kill can fall into. Nonces are forgotten at once, as
    # after a long outage, so that a repeated post really does leave a duplicate.
    conditions = {"latency": lambda: 0.01, "route_limits": NO_ROUTE_LIMITS, "nonce_seconds": 0}
    async with stand_in(**conditions) as discord:
        crowd, done, moves, lost = Crowd(discord, database), 0, 0, set()
        # How soon games end depends on the machine, so there is one in reserve for every kill.
        reserve, played = list(crowd.tables.values()), []

        def begin(count):
            played.extend(begun := [reserve.pop(0) for _ in range(count)])
            return asyncio.gather(*(crowd.play_out(table, slips=0.3) for table in begun))

        playing = begin(tables)
        try:
            while done < kills:
                if playing.done():
                    playing.result()
                    playing = begin(1)
                async with kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN, **settings):
                    await until(lambda: discord.gateway.sessions)
                    if not (await _confirmed(crowd, rng.randint(1, 10), playing) or playing.done()):
                        break
                    await asyncio.sleep(rng.choice([0, rng.uniform(0, 0.3)]))
                await until(lambda: not discord.gateway.sessions)
                lost |= crowd.audit()[0]  # now, or its player might make the same move again
                done, moves = done + (len(crowd.confirmed) > moves), len(crowd.confirmed)
            await until(lambda: not discord.gateway.sessions)
            async with kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN, **settings):
                await until(lambda: discord.gateway.sessions)
                while await _confirmed(crowd, 1, playing):
                    pass
                with suppress(TimeoutError):
                    await until(lambda: not undelivered(database), _STALLED_SECONDS)
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
    missing, doubled = crowd.audit()
    unfinished = sum(not table.over for table in played)
    strays = sum(abs(len(crowd.table_messages(table)) - 1) for table in crowd.tables.values())
    errors = sum(log.read_text().count(" ERROR ") for log in folder.glob("*.log"))
    return Damage(done, moves, len(lost | missing), len(doubled), unfinished, strays, errors)


async def _confirmed(crowd, moves, playing):
    """Wait for that many more. False if the games end or stall first."""
    for _ in range(moves):
        move = asyncio.Future()
        crowd.on_confirmed = lambda move=move: move.done() or move.set_result(None)
        await asyncio.wait([move, playing], timeout=_STALLED_SECONDS, return_when="FIRST_COMPLETED")
        if not move.done():
            return False
    return True
