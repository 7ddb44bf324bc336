"""`make bench-daily`: a thousand people begin the daily deal within a minute, and play on."""

import asyncio
import gc
import json
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, time
from typing import Any
from unittest.mock import patch

from benchmarks.load.site import Site, percentile, running
from cogs.daily import deals
from cogs.daily.days import day_at
from data.database import Database
from data.store import Store
from engines.catalog import GAMES
from engines.contract import AnyGame
from tests.standin.seeding import query, seed_tables
from tests.support.messages import Control, onward

PEOPLE, STARTING_SECONDS, SECONDS = 1000, 60, 80
THINK_SECONDS = 12  # so that a game takes about five minutes
QUICK_ONE_IN, QUICK_SECONDS = 50, 1  # these reach the finish


async def measured(database: Path, game: AnyGame) -> dict[str, Any]:
    await seed_tables(database, 10_000, distinct=40)
    await _seed_deal(database, game)
    async with running(database) as site:
        start, cpu = monotonic(), site.cpu_seconds()
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await asyncio.gather(*(_play(site, n, start) for n in range(PEOPLE)))
        times = site.crowd.own_seconds
        return {
            "game": game.id,
            "clicks": len(times),
            "finished": query(database, "SELECT count(*) FROM daily_results")[0][0],
            "p50_ms": percentile(times, 0.5, 1000),
            "p99_ms": percentile(times, 0.99, 1000),
            "cpu_per_click_ms": round(1000 * (site.cpu_seconds() - cpu) / len(times), 1),
            "total_mb": round(site.megabytes()),
            "failures": site.crowd.refused
            + site.crowd.unanswered
            + site.refused_calls()
            + len(site.errors()),
        }


async def _seed_deal(path: Path, game: AnyGame) -> None:
    with patch.object(deals, "game_of", return_value=game):
        tries = (deals.candidate("bench", day_at(time()), number) for number in count())
        par = next(filter(None, map(deals.par_if_worth_playing, tries)))
    database = await Database.open(path)
    await Store(database).save(replace(par, id=10**6), None)
    await database.close()


async def _play(site: Site, number: int, start: float) -> None:
    """Each presses a Play button in one server, and then taps at random."""
    rng, person, place = Random(number), 10**9 + number, site.crowd.tables[1]
    think = THINK_SECONDS if number % QUICK_ONE_IN else QUICK_SECONDS
    due_at, message = start + rng.uniform(0, STARTING_SECONDS), place.message
    choices = [Control("", "k1:0:0:daily:")]
    while choices:
        await asyncio.sleep(due_at - monotonic())
        message = await site.crowd.press(place, person, message, rng.choice(choices), due_at)
        due_at = monotonic() + rng.uniform(0.7, 1.3) * think
        choices = [c for c in onward(message) if c.label != "Give up"] if message else []


if __name__ == "__main__":
    gc.disable()  # a pause in this process would be counted against the bot
    failures = 0
    for game_id in sys.argv[1:] or GAMES:
        with TemporaryDirectory(prefix="kamon-daily-") as folder:
            result = asyncio.run(measured(Path(folder, "kamon.sqlite3"), GAMES[game_id]))
        print(json.dumps(result), flush=True)
        failures += result["failures"]
    sys.exit(bool(failures))
