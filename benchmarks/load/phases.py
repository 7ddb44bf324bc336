"""The measurements, each of one run of the bot."""

import asyncio
import re
import sys
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import monotonic
from typing import Any, NamedTuple

from tests.standin.crowd import Crowd
from tests.standin.process import ROOT, children_of, kamon, until
from tests.standin.seeding import owe_pings, query, undelivered
from tests.standin.server import TOKEN, stand_in

OFFERED_TURNS_PER_SECOND = 20.5
RAMP_SECONDS = 8
THINK_SECONDS = 1.0
CLICKERS = 16
UNLIMITED = 10**6

_TURNS = "SELECT count(*) FROM moves WHERE ends_turn AND table_id <= 10000"


class Site(NamedTuple):
    discord: Any
    crowd: Any
    pid: int
    start_seconds: float  # from launch to the first click answered


@asynccontextmanager
async def running(folder: Path, *, limited: bool = True) -> AsyncIterator[Site]:
    """The bot on the folder's database. Its first 10,000 tables are the ones that are played."""
    lifted = {} if limited else {"global_limit": UNLIMITED, "channel_limit": (UNLIMITED, 1.0)}
    settings = {} if limited else {"KAMON_CALLS_PER_SECOND": str(UNLIMITED)}
    async with stand_in(**lifted) as discord:
        crowd = Crowd(discord, folder / "kamon.sqlite3")
        table, began = next(iter(crowd.tables.values())), monotonic()
        async with kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN, **settings) as bot:
            await until(lambda: discord.gateway.sessions)
            await crowd.open_hand(table, table.awaited)
            crowd.answer_seconds.clear()
            yield Site(discord, crowd, bot.process.pid, monotonic() - began)
        if errors := re.findall(".*ERROR.*", bot.output):
            print(f"  the bot logged {len(errors)} errors, the first: {errors[0]}")


def megabytes(bot: int) -> float:
    """Of the bot and all of its processes together, with what they share counted once (PSS)."""
    reports = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (bot, *children_of(bot)))
    return sum(int(re.findall(r"Pss:\s+(\d+)", report)[0]) for report in reports) * 1024 / 1e6


def stolen_seconds() -> float:
    """Time that a virtual machine's host has withheld. Much of it spoils a run."""
    return int(Path("/proc/stat").read_text().split()[8]) / 100


def _in_random_order(crowd: Any) -> deque[Any]:
    """Nearly every turn is at a table that is not in the bot's cache."""
    tables = [table for table in crowd.tables.values() if table.awaited]
    return deque(Random(1).sample(tables, len(tables)))


def _next_to_play(tables: deque[Any]) -> Any:
    tables.rotate(-1)
    while not tables[-1].awaited:  # its game has ended
        tables.pop()
    return tables[-1]


async def _caught_up(crowd: Any) -> None:
    await until(lambda: not undelivered(crowd.database))


async def _turns_per_second(crowd: Any, seconds: float) -> float:
    """Committed turns, once the first ones have had time to finish and until no more begin."""
    counts = []
    for wait in (RAMP_SECONDS, seconds - RAMP_SECONDS):
        await asyncio.sleep(wait)
        counts += await asyncio.to_thread(query, crowd.database, _TURNS)
    return float(counts[1][0] - counts[0][0]) / (seconds - RAMP_SECONDS)


async def sustained(site: Site, seconds: float) -> dict[str, Any]:
    """Turns begin at random moments, whether or not earlier ones have been answered."""
    crowd, rng, tables = site.crowd, Random(0), _in_random_order(site.crowd)
    began, turns, memory = monotonic(), [], []
    moments = sorted(
        rng.uniform(0, seconds) for _ in range(round(OFFERED_TURNS_PER_SECOND * seconds))
    )
    stolen = stolen_seconds()
    counting = asyncio.create_task(_turns_per_second(crowd, seconds))
    for moment in moments:
        await asyncio.sleep(began + moment - monotonic())
        turn = crowd.take_turn(_next_to_play(tables), THINK_SECONDS, began + moment)
        turns.append(asyncio.create_task(turn))
        if len(turns) % (len(moments) // 8) == 0:
            memory.append(round(megabytes(site.pid)))
    await asyncio.gather(*turns)
    played_at = monotonic()
    await _caught_up(crowd)
    ended = monotonic()
    return {
        "turns_per_s": round(await counting, 1),
        "clicks": len(crowd.answer_seconds),
        "p50_ms": round(1000 * median(crowd.answer_seconds), 1),
        "p99_ms": round(1000 * quantiles(crowd.answer_seconds, n=100)[-1], 1),
        "unanswered_or_deferred": crowd.unanswered + crowd.deferred,
        "ping_p99_s": round(quantiles(crowd.ping_seconds, n=100)[-1], 2),
        "backlog_s": round(ended - played_at, 1),
        "stolen_cpu_s": round(stolen_seconds() - stolen, 1),
        "rate_limited": sum(site.discord.refusals.values()),
        "total_mb": max(*memory, round(megabytes(site.pid))),
        "total_mb_by_eighth": memory,
    }


async def while_computers_think(folder: Path, seconds: float) -> dict[str, Any]:
    """Fifty tables, each one person who looks every second, against hard computers."""
    database = folder / "kamon.sqlite3"
    computers = "user_id = NULL, name = 'Crane', level = 'hard'"
    query(database, f"UPDATE seats SET {computers} WHERE table_id <= 50 AND number > 0")
    owe_pings(database, "id <= 50")
    query(database, "UPDATE tables SET revision = revision + 1, due_at = opened_at WHERE id <= 50")
    async with running(folder) as site:
        tables = list(site.crowd.tables.values())[:50]
        playing = asyncio.gather(*(site.crowd.play_out(table, THINK_SECONDS) for table in tables))
        await asyncio.sleep(RAMP_SECONDS)
        site.crowd.answer_seconds.clear()
        await asyncio.sleep(seconds)
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
        answers = site.crowd.answer_seconds
        return {
            "clicks": len(answers),
            "p50_ms": round(1000 * median(answers)),
            "p99_ms": round(1000 * quantiles(answers, n=100)[-1]),
        }


async def _flat_out(crowd: Any, act: Callable[[Any], Awaitable[object]], seconds: float) -> float:
    tables = _in_random_order(crowd)

    async def clicker(end: float) -> None:
        while monotonic() < end:
            await act(_next_to_play(tables))

    async def rate_over(seconds: float) -> float:
        """Until the public messages have caught up, since clicks would push them aside."""
        before, began = len(crowd.answer_seconds) - crowd.unanswered, monotonic()
        await asyncio.gather(*(clicker(began + seconds) for _ in range(CLICKERS)))
        await _caught_up(crowd)
        return float(len(crowd.answer_seconds) - crowd.unanswered - before) / (monotonic() - began)

    await rate_over(3)  # to warm up
    return await rate_over(seconds)


async def highest_click_rate(folder: Path, seconds: float) -> float:
    """Real turns, with their commits and the public messages that follow."""
    async with running(folder, limited=False) as site:
        return await _flat_out(site.crowd, site.crowd.take_turn, seconds)


async def bare_click_rate(folder: Path, seconds: float) -> float:
    async with stand_in() as discord:
        crowd = Crowd(discord, folder / "kamon.sqlite3")
        command = sys.executable, "-m", "benchmarks.load.bare", str(discord.port), TOKEN
        bare = await asyncio.create_subprocess_exec(
            *command, cwd=ROOT, stderr=asyncio.subprocess.DEVNULL
        )
        try:
            await until(lambda: discord.gateway.sessions)
            return await _flat_out(
                crowd, lambda table: crowd.open_hand(table, table.awaited), seconds
            )
        finally:
            bare.kill()
            await bare.wait()
