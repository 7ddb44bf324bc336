"""Clicks while the bot has heavy work of another kind."""

import asyncio
import shutil
from pathlib import Path
from time import time
from typing import Any

from benchmarks.load.site import Site, percentile, running
from benchmarks.load.sustained import THINK_SECONDS
from bot.tables.hours import DAY
from data.backups import BackupFolder
from data.maintenance import opened
from tests.standin.seeding import finish_games_of, query
from tests.support.messages import Control

EXPORTED_GAMES = 3000

_RAMP_SECONDS = 8
_BACKUP_DUE_SECONDS = 25


async def hard_computers(database: Path, seconds: float) -> dict[str, Any]:
    """Fifty tables, each of one person against hard computers."""
    computers = "person = NULL, name = 'Crane', level = 'hard'"
    query(database, f"UPDATE seats SET {computers} WHERE table_id <= 50 AND number > 0")
    query(database, "UPDATE tables SET waiting_for = NULL, notified_at = NULL WHERE id <= 50")
    query(database, "UPDATE tables SET due_at = opened_at WHERE id <= 50")
    query(database, "UPDATE outbox SET revision = revision + 1 WHERE subject_id <= 50")
    async with running(database) as site:
        tables = list(site.crowd.tables.values())[:50]
        playing = asyncio.gather(*(site.crowd.play_out(table, THINK_SECONDS) for table in tables))
        await asyncio.sleep(_RAMP_SECONDS)
        site.crowd.own_seconds.clear()
        await asyncio.sleep(seconds)
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
        return _figures(site) | {"total_mb": round(site.megabytes())}


async def export(database: Path) -> dict[str, Any]:
    """One person's `/privacy` export, while others open their hands twenty times a second."""
    await finish_games_of(database, person := 1, EXPORTED_GAMES)
    async with running(database) as site, asyncio.TaskGroup() as looks:
        first, *tables = site.crowd.tables.values()
        asked = site.crowd.click(first, person, first.message, Control("", "k1:0:0:export:"))
        for table in tables:
            looks.create_task(site.crowd.open_hand(table, table.awaited))
            if (await asyncio.wait([asked.answer], timeout=0.05))[0]:
                break
    return _figures(site) | {"export_s": round(asked.answered_at - asked.sent_at, 1)}


async def backup(database: Path) -> dict[str, Any]:
    """People take 18 turns a second. The clicks are those made while the day's backup is."""
    folder = BackupFolder(database)
    shutil.rmtree(folder.path, ignore_errors=True)
    with opened(database) as source:
        due_at = folder.make(source, time() - DAY + _BACKUP_DUE_SECONDS).made_at + DAY
    async with running(database) as site, asyncio.TaskGroup() as turns:
        for table in list(site.crowd.tables.values())[1:]:
            turns.create_task(site.crowd.take_turn(table, table.awaited, THINK_SECONDS))
            await asyncio.sleep(1 / 18)
            if time() < due_at:
                site.crowd.own_seconds.clear()
            elif len(made := folder.listed()) > 1:
                break
        figures = {"backup_s": round(time() - due_at, 1), "total_mb": round(site.megabytes())}
        await asyncio.sleep(1)  # for any click that it has held up
        return _figures(site) | figures | {"file_mb": round(made[0].path.stat().st_size / 1e6)}


def _figures(site: Site) -> dict[str, Any]:
    times = site.crowd.own_seconds
    shares = {"p50_ms": 0.5, "p99_ms": 0.99, "longest_ms": 1}
    if (refused := site.crowd.refused + site.refused_calls()) or site.errors():
        raise SystemExit(f"{refused} clicks or calls were refused. The log has: {site.errors()}")
    return {"clicks": len(times)} | {k: percentile(times, v, 1000) for k, v in shares.items()}
