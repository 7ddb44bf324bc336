"""`make bench-soak`: the sustained load alone, for long enough that open hands expire."""

import asyncio
import gc
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load.checks import failures
from benchmarks.load.sustained import VISITS_PER_SECOND, sustained
from tests.standin.seeding import seed_tables

MINUTES = 32


async def _measured(folder: Path, seconds: float, visits: float) -> dict[str, Any]:
    await seed_tables(database := folder / "kamon.sqlite3", 10_000)
    return await sustained(database, seconds, visits)


def main(seconds: float, visits: float) -> None:
    gc.disable()  # a pause in this process would be counted against the bot
    with TemporaryDirectory(prefix="kamon-soak-") as scratch:
        result = asyncio.run(_measured(Path(scratch), seconds, visits))
    print(json.dumps(result))
    sys.exit(bool(failures(result)))


if __name__ == "__main__":
    main(60 * MINUTES, VISITS_PER_SECOND)
