"""The bot, running against the stand-in, and what Linux says of its processes."""

import os
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from math import ceil, inf, isfinite
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from tests.standin.crowd import Crowd
from tests.standin.process import children_of, kamon, until
from tests.standin.server import TOKEN, stand_in, usual_latency


class Site(NamedTuple):
    discord: Any
    crowd: Any
    bot: Any
    start_seconds: float  # from launch to the first click's answer

    def _reports(self, name: str) -> Iterator[str]:
        pid = self.bot.process.pid
        for each in (pid, *children_of(pid)):
            with suppress(OSError):  # it has just ended
                yield Path(f"/proc/{each}/{name}").read_text()

    def megabytes(self) -> float:
        """Of all its processes together, with what they share counted once (PSS)."""
        reports = self._reports("smaps_rollup")
        return sum(int(re.findall(r"Pss:\s+(\d+)", report)[0]) for report in reports) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Of all its processes, those that have ended included."""
        fields = (report.rpartition(")")[2].split() for report in self._reports("stat"))
        return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf(
            "SC_CLK_TCK"
        )

    def refused_calls(self) -> int:
        """Count the replies that count towards Discord's ban of an address."""
        return sum(self.discord.statuses[status] for status in (401, 403, 429))

    def errors(self) -> list[str]:
        return re.findall(".*ERROR.*", self.bot.output)


@asynccontextmanager
async def running(database: Path, **settings: str) -> AsyncIterator[Site]:
    """Its first 10,000 tables are the ones that are played."""
    async with stand_in(latency=usual_latency(Random(0))) as discord:
        crowd, began = Crowd(discord, database), monotonic()
        async with kamon(
            discord.port, database.parent, "run", DISCORD_TOKEN=TOKEN, **settings
        ) as bot:
            await until(lambda: discord.gateway.sessions)
            table = next(table for table in crowd.tables.values() if table.awaited)
            await crowd.open_hand(table, table.awaited)
            crowd.own_seconds.clear()
            crowd.whole_seconds.clear()
            yield Site(discord, crowd, bot, monotonic() - began)


def stolen_seconds() -> float:
    """Time that a virtual machine's host has withheld. Much of it spoils a run."""
    return int(Path("/proc/stat").read_text().split()[8]) / 100


def percentile(values: list[float], share: float, scale: int = 1) -> float | None:
    """None if that share of them is not finite, or there are none."""
    found = sorted(values)[ceil(share * len(values)) - 1] if values else inf
    return round(found * scale, 2 if scale == 1 else None) if isfinite(found) else None
