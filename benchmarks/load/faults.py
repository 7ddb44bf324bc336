"""`make faults`: breaks the bot in seven ways, and fails unless the harness notices each."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load.checks import failures
from benchmarks.load.sustained import sustained
from tests.standin.damage import back_up_through_damage
from tests.standin.kills import play_through_kills
from tests.standin.seeding import seed_tables


async def _kills(folder: Path, fault: str) -> dict[str, Any]:
    damage = await play_through_kills(folder, tables=8, kills=6, STANDIN_FAULT=fault)
    return dict(damage._asdict())


async def _load(folder: Path, fault: str) -> dict[str, Any]:
    await seed_tables(database := folder / "kamon.sqlite3", 1000, distinct=40)
    return await sustained(database, 15, STANDIN_FAULT=fault)


async def _damage(folder: Path, fault: str) -> dict[str, Any]:
    return dict(await back_up_through_damage(folder, STANDIN_FAULT=fault))


# Each run, its fault in `tests/standin/faults.py`, and the check that is to catch it.
_CASES = (
    (_kills, "", None),
    (_kills, "answers_before_the_commit", "lost_moves"),
    (_kills, "no_ping_after_a_crash", "unfinished_tables"),
    (_kills, "no_stale_button_guard", "doubled_moves"),
    (_damage, "", None),
    (_damage, "backups_are_not_checked", "bad_backups"),
    (_load, "", None),
    (_load, "refuses_one_click_in_twenty", "refused_clicks"),
    (_load, "drops_nine_pings_in_ten", "missing_pings"),
    (_load, "ignores_the_global_limit", "refused_calls"),
)


def main() -> bool:
    verdicts = []
    for run, fault, check in _CASES:
        with TemporaryDirectory(prefix="kamon-faults-") as folder:
            failed = failures(asyncio.run(run(Path(folder), fault)))
        verdicts.append(check in failed if check else not failed)
        good, bad = ("caught", "MISSED") if check else ("passed", "FAILED")
        name = fault.replace("_", " ") or f"{run.__name__.strip('_')} with no fault"
        print(f"{good if verdicts[-1] else bad}  {name}  {failed or ''}", flush=True)
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
