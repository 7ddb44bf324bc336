"""People who come when they are called and decide ahead, with some tables played live."""

import asyncio
from contextlib import suppress
from pathlib import Path
from random import Random
from time import time
from typing import Any

from benchmarks.load.site import Site, percentile, running
from tests.standin.process import until
from tests.standin.seeding import query, undelivered
from tests.support.messages import ahead

DAY_TABLES, LIVE_TABLES = 200, 20
DAY_SECONDS, LIVE_SECONDS = (10, 30), (1, 3)  # until someone who has been called comes

_HERE_SECONDS = 9  # so that nobody at day pace seems to have stayed since their last visit
_THINK_SECONDS = 1
_TURNS = "SELECT count(*), total(mover = 'plan') FROM moves WHERE ends_turn"


async def mixed(database: Path, seconds: float) -> dict[str, Any]:
    live = "pace = 'live', notified_at = ?, promised = NULL"  # their three minutes begin now
    query(database, f"UPDATE tables SET {live} WHERE id <= ?", time(), LIVE_TABLES)
    async with running(database, STANDIN_HERE_SECONDS=str(_HERE_SECONDS)) as site:
        tables = list(site.crowd.tables.values())[: LIVE_TABLES + DAY_TABLES]
        ((before, _),) = query(database, _TURNS)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(_play(site, table) for table in tables))
        await until(lambda: not undelivered(database))
        ((turns, planned),) = query(database, _TURNS)
        turns -= before
        return {
            "turns_per_s": round(turns / seconds, 1),
            "turns_played_ahead": round(planned / turns, 2),
            "calls_per_turn": round(site.discord.count(r"\w+ /channels/") / turns, 2),
            "p99_ms": percentile(site.crowd.own_seconds, 0.99, 1000),
            "refused_calls": site.refused_calls(),
            "refused_clicks": site.crowd.refused,
            "taps_on_a_changing_hand": site.crowd.overtaken,
            "unanswered_clicks": site.crowd.unanswered,
            "logged_errors": len(site.errors()),
        }


async def _play(site: Site, table: Any) -> None:
    """Those who are called come together, in any order. At day pace they then decide ahead."""
    rng, crowd, live = Random(table.number), site.crowd, table.number < LIVE_TABLES
    table.called.add(table.awaited)
    while not table.over:
        await asyncio.sleep(rng.uniform(*(LIVE_SECONDS if live else DAY_SECONDS)))
        for person in rng.sample(sorted(table.called), len(table.called)):
            hand = await crowd.take_turn(table, person, _THINK_SECONDS)
            for _ in range(0 if live else 4):
                if not (hand and (choices := ahead(hand))):
                    break
                await asyncio.sleep(_THINK_SECONDS)
                hand = await crowd.press(table, person, hand, choice := rng.choice(choices))
                if choice.action.startswith("choose:"):
                    break
