"""The bot, running against the stand-in, and what Linux says of its processes."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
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

    @property
    def _processes(self) -> list[Path]:
        pid = self.bot.process.pid
        return [Path(f"/proc/{each}") for each in (pid, *children_of(pid))]

    def megabytes(self) -> float:
        """Of all its processes together, with what they share counted once (PSS)."""
        reports = ((process / "smaps_rollup").read_text() for process in self._processes)
        return sum(int(re.findall(r"Pss:\s+(\d+)", report)[0]) for report in reports) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = ((p / "stat").read_text().rpartition(")")[2].split() for p in self._processes)
        return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")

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
            table = next(iter(crowd.tables.values()))
            await crowd.open_hand(table, table.awaited)
            crowd.refused = 0  # that seat may have been given to a computer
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
