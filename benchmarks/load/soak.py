"""`make bench-soak`: the sustained load alone, for long enough that open hands expire."""

import asyncio
import gc
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load.checks import failures
from benchmarks.load.sustained import sustained
from tests.standin.seeding import seed_tables

MINUTES = 32


async def main(folder: Path) -> dict[str, Any]:
    await seed_tables(database := folder / "kamon.sqlite3", 10_000)
    return await sustained(database, 60 * MINUTES)


if __name__ == "__main__":
    gc.disable()  # a pause in this process would be counted against the bot
    with TemporaryDirectory(prefix="kamon-soak-") as scratch:
        result = asyncio.run(main(Path(scratch)))
    print(json.dumps(result))
    sys.exit(bool(failures(result)))
