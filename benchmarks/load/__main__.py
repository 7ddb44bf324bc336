"""`make bench-load`. Its last line is JSON, in which a percentile that never came is null."""

import asyncio
import gc
import json
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load import beside
from benchmarks.load.checks import failures
from benchmarks.load.mixed import mixed
from benchmarks.load.site import running
from benchmarks.load.sustained import sustained
from tests.standin.kills import play_through_kills
from tests.standin.seeding import seed_tables

SUSTAINED_SECONDS = 180
MIXED_SECONDS = 90
THINKING_SECONDS = 20
KILLS, FEWEST_MOVES = 55, 200


def _copy(seeded: Path, name: str) -> Path:
    return Path(shutil.copytree(seeded.parent, seeded.parents[1] / name), seeded.name)


async def _start_seconds(database: Path) -> float:
    starts = []
    for _ in range(3):
        async with running(database) as site:
            starts.append(site.start_seconds)
    return round(median(starts), 1)


async def main(scratch: Path) -> dict[str, Any]:
    small, large = scratch / "10k/kamon.sqlite3", scratch / "100k/kamon.sqlite3"
    await seed_tables(small, 10_000)
    figures = await sustained(_copy(small, "sustained"), SUSTAINED_SECONDS)
    print(f"10,000 tables for {SUSTAINED_SECONDS} s: {figures}", flush=True)

    mix = await mixed(_copy(small, "mixed"), MIXED_SECONDS)
    print(f"Deciding ahead, and some tables live: {mix}", flush=True)
    figures |= {name: figures[name] + count for name, count in failures(mix).items()}

    await seed_tables(large, 100_000)
    starts = await _start_seconds(_copy(small, "start")), await _start_seconds(large)
    print(f"Start-up with 10,000 and 100,000 tables, in seconds: {starts}", flush=True)
    print(f"While 100,000 tables are backed up: {await beside.backup(large)}", flush=True)

    thinking = await beside.hard_computers(_copy(small, "thinking"), THINKING_SECONDS)
    print(f"While 50 tables of hard computers think: {thinking}", flush=True)
    exporting = await beside.export(_copy(small, "export"))
    print(f"While {beside.EXPORTED_GAMES} games are exported: {exporting}", flush=True)

    (scratch / "kills").mkdir()
    damage = await play_through_kills(scratch / "kills", tables=40, kills=KILLS)
    return figures | dict(damage._asdict())


if __name__ == "__main__":
    gc.disable()  # a pause in this process would be counted against the bot
    with TemporaryDirectory(prefix="kamon-load-") as folder:
        result = asyncio.run(main(Path(folder)))
    print(json.dumps(result))
    too_few = result["kills"] < KILLS or result["moves_before_kills"] < FEWEST_MOVES
    sys.exit(too_few or bool(failures(result)))
