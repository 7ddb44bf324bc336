"""`make bench-load`. Its last line is JSON."""

import asyncio
import gc
import json
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load import phases
from tests.standin.kills import play_through_kills
from tests.standin.seeding import seed_tables

SUSTAINED_SECONDS = 180
COMPARED_SECONDS = 20
FLAT_OUT_SECONDS = 10
KILLS = 55


def _copy(seeded: Path, name: str) -> Path:
    folder = seeded.with_name(name)
    shutil.copytree(seeded, folder)
    return folder


async def _start_and_click(folder: Path) -> tuple[float, float]:
    """The median of three starts, and the median click."""
    starts = []
    for attempt in range(3):
        async with phases.running(folder) as site:
            starts.append(site.start_seconds)
            if attempt == 2:
                click = (await phases.sustained(site, COMPARED_SECONDS))["p50_ms"]
    return median(starts), click


async def main(scratch: Path) -> dict[str, Any]:
    small, large = scratch / "10k", scratch / "100k"
    await seed_tables(small / "kamon.sqlite3", 10_000)
    await seed_tables(large / "kamon.sqlite3", 100_000)

    async with phases.running(_copy(small, "sustained")) as site:
        figures = await phases.sustained(site, SUSTAINED_SECONDS)
    print(f"10,000 tables for {SUSTAINED_SECONDS} s: {figures}", flush=True)

    start, click = await _start_and_click(_copy(small, "compared"))
    start_large, click_large = await _start_and_click(large)
    print(
        f"With 10,000 and 100,000 tables: start-up {start:.2f} and {start_large:.2f} s, "
        f"median click {click} and {click_large} ms",
        flush=True,
    )

    thinking = await phases.while_computers_think(_copy(small, "thinking"), COMPARED_SECONDS)
    print(f"While 50 tables of hard computers think: {thinking}", flush=True)

    rate = await phases.highest_click_rate(_copy(small, "flat-out"), FLAT_OUT_SECONDS)
    bare = await phases.bare_click_rate(small, FLAT_OUT_SECONDS)
    print(f"Flat out: {rate:.0f} clicks a second, and a bare bot {bare:.0f}", flush=True)

    (scratch / "kills").mkdir()
    damage = await play_through_kills(scratch / "kills", tables=24, kills=KILLS)
    print(damage, flush=True)
    return figures | {
        "start_ratio": round(start_large / start, 2),
        "click_ratio": round(click_large / click, 2),
        "max_clicks_per_s": round(rate),
        "bare_clicks_per_s": round(bare),
        "kills": damage.kills_during_play,
        **{name: value for name, value in damage._asdict().items() if name != "kills_during_play"},
    }


if __name__ == "__main__":
    gc.disable()  # a pause in this process would be counted against the bot
    with TemporaryDirectory(prefix="kamon-load-") as folder:
        print(json.dumps(asyncio.run(main(Path(folder)))))
