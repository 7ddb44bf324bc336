"""Turns that begin at random moments, whether or not earlier ones have been answered."""

import asyncio
import os
import sqlite3
from collections import deque
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from benchmarks.load.schedule import Schedule, prepared
from benchmarks.load.site import Site, percentile, running, stolen_seconds
from tests.standin.seeding import query

VISITS_PER_SECOND = float(os.environ.get("VISITS", "18"))
THINK_SECONDS = 1.0

_RAMP_SECONDS = 8
_SAMPLES = 9
_DRAIN_SECONDS = 300
_WAKING_SECONDS = 60
_TURNS = "SELECT count(*) FROM moves WHERE ends_turn AND mover = 'person' AND table_id <= 10000"
_BEHIND = "SELECT count(*) FROM outbox WHERE owed"
_CHANNEL_CALLS = r"\w+ /channels/"


class Owed(NamedTuple):
    """A ping that the rules call for, whether or not the bot thinks so."""

    table: Any
    person: int | None  # None if anyone's will do
    not_before: float
    due_at: float

    @property
    def seconds(self) -> float:
        fitting = (at for at, who in self.table.pings if self.person in (who, None))
        arrived: float = next((at for at in fitting if at >= self.not_before), inf)
        return arrived - self.due_at


async def sustained(
    database: Path, seconds: float, visits: float = VISITS_PER_SECOND, **settings: str
) -> dict[str, Any]:
    schedule = prepared(database, seconds)
    async with running(database, **settings) as site:
        with closing(sqlite3.connect(database)) as reader:
            return await _Run(site, schedule, reader).figures(visits)


class _Run:
    def __init__(self, site: Site, schedule: Schedule, reader: sqlite3.Connection) -> None:
        self._site, self._schedule, self._reader = site, schedule, reader
        tables, start = site.crowd.tables, schedule.start
        self._after_moves: list[Owed] = []
        self._held = [Owed(tables[n], p, start, schedule.morning) for n, p in schedule.held.items()]
        self._timed = [Owed(tables[n], None, start, due) for n, due in schedule.deadlines.items()]
        free = [t for n, t in tables.items() if n not in schedule.held | schedule.deadlines]
        # So nearly every turn is at a table that is not in the bot's cache.
        self._tables = deque(Random(1).sample(free, len(free)))

    async def figures(self, visits: float) -> dict[str, Any]:
        site, crowd, schedule = self._site, self._site.crowd, self._schedule
        turns, stolen = self._count(_TURNS), stolen_seconds()
        await _sleep_until(schedule.start)
        cpu = site.cpu_seconds()
        rate, (memory, behind), _ = await asyncio.gather(
            self._rate(), self._samples(), self._play(visits)
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while self._count(_BEHIND):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
        pings, held, timed = (
            [o.seconds for o in pending] for pending in (self._after_moves, self._held, self._timed)
        )
        clicks, turns = len(crowd.own_seconds), self._count(_TURNS) - turns
        return {
            "turns_per_s": round(rate, 1),
            "clicks": clicks,
            "p50_ms": percentile(crowd.own_seconds, 0.5, 1000),
            "p99_ms": percentile(crowd.own_seconds, 0.99, 1000),
            "p50_with_latency_ms": percentile(crowd.whole_seconds, 0.5, 1000),
            "refused_clicks": crowd.refused,
            "unanswered_clicks": crowd.unanswered,
            "deferred_clicks": crowd.deferred,
            "pings": len(pings),
            "ping_p50_s": percentile(pings, 0.5),
            "ping_p99_s": percentile(pings, 0.99),
            "held_pings": len(held),
            "held_drain_s": percentile(held, 1),
            "deadline_p99_s": percentile(timed, 0.99),
            "missing_pings": [*pings, *held, *timed].count(inf),
            "early_pings": sum(seconds < -1 for seconds in (*held, *timed)),
            "moves_amiss": sum(map(len, crowd.audit())),
            "never_caught_up": self._count(_BEHIND),
            "behind": behind,
            "behind_at_end": behind[-1],
            "caught_up_s": round(monotonic() - schedule.start - schedule.seconds, 1),
            "cpu_per_click_ms": round(1000 * (site.cpu_seconds() - cpu) / clicks, 1),
            "calls_per_turn": round(site.discord.count(_CHANNEL_CALLS) / turns, 2),
            "calls": {
                m: site.discord.count(f"{m} /channels/") for m in ("POST", "PATCH", "DELETE")
            },
            "refused_calls": site.refused_calls(),
            "rate_limited": dict(site.discord.refusals),
            "logged_errors": len(site.errors()),
            "stolen_cpu_s": round(stolen_seconds() - stolen, 1),
            "memory_mb": memory,
            "total_mb": max(*memory, round(site.megabytes())),
        }

    async def _play(self, per_second: float) -> None:
        rng, schedule = Random(0), self._schedule
        count = round(per_second * schedule.seconds)
        async with asyncio.TaskGroup() as visits:
            for moment in sorted(rng.uniform(0, schedule.seconds) for _ in range(count)):
                await _sleep_until(schedule.start + moment)
                visits.create_task(self._visit(self._next_table(), schedule.start + moment))

    def _next_table(self) -> Any:
        """Ended games drop out. Nobody plays in their sleep, which would cancel a held ping."""
        awake = monotonic() > self._schedule.morning + _WAKING_SECONDS
        while True:
            if (table := self._tables.popleft()).awaited:
                self._tables.append(table)
                if awake or table.awaited not in self._schedule.asleep:
                    return table

    async def _visit(self, table: Any, due_at: float) -> None:
        mover, schedule = table.awaited, self._schedule
        await self._site.crowd.take_turn(table, mover, THINK_SECONDS, due_at)
        to_tell = self._reader.execute(
            "SELECT person FROM seats JOIN tables ON id = table_id"
            " WHERE id = ? AND (person = waiting_for OR status = 'finished')",
            [table.number + 1],
        ).fetchall()
        for (person,) in to_tell:
            if person == mover:
                continue
            if person in schedule.asleep and table.moved_at < schedule.morning:
                self._held.append(Owed(table, person, due_at, schedule.morning))
            else:
                self._after_moves.append(Owed(table, person, due_at, table.moved_at))

    async def _rate(self) -> float:
        """Of people's turns, from when the first have had time to end until the last begins."""
        counts = []
        for moment in (_RAMP_SECONDS, self._schedule.seconds):
            await _sleep_until(self._schedule.start + moment)
            counts.append(await asyncio.to_thread(self._count, _TURNS))
        return (counts[1] - counts[0]) / (self._schedule.seconds - _RAMP_SECONDS)

    async def _samples(self) -> tuple[list[int], list[int]]:
        """Memory, and how many tables owe a post, an edit or a deletion."""
        memory, behind = [], []
        for sample in range(1, _SAMPLES + 1):
            await _sleep_until(self._schedule.start + self._schedule.seconds * sample / _SAMPLES)
            behind.append(await asyncio.to_thread(self._count, _BEHIND))
            memory.append(round(await asyncio.to_thread(self._site.megabytes)))
        return memory, behind

    def _count(self, sql: str) -> int:
        return int(query(self._site.crowd.database, sql)[0][0])


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - monotonic())
