"""The real bot, as a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("KAMON_TEST_PYTHON", sys.executable)  # to try an installed copy
_SERIALS = count()

as_root = pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs root")


class BotProcess:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @property
    def output(self):
        return self._log.read_text()

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)


@asynccontextmanager
async def kamon(port, folder, *arguments, typed="", stderr=None, **settings):
    """Run in `folder`, so that no developer's own `.env` or settings are read."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "KAMON_"))}
    environ = inherited | {"KAMON_DATABASE": str(folder / "kamon.sqlite3")} | settings
    log = folder / f"output-{next(_SERIALS)}.log"
    with log.open("w") as output:
        process = await asyncio.create_subprocess_exec(
            *(PYTHON, ROOT / "tests/standin/launch.py", str(port), *arguments),
            cwd=folder,
            env=environ,
            stdin=asyncio.subprocess.PIPE,
            stdout=output,
            stderr=stderr or output,
        )
    process.stdin.write(typed.encode())
    process.stdin.close()
    try:
        yield BotProcess(process, log)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@contextmanager
def stopped_console():
    """A full pipe, so that whoever writes to it waits."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b".")
    os.set_blocking(writing, True)
    try:
        yield writing
    finally:
        os.close(reading)
        os.close(writing)


async def until(condition, seconds=60):
    """Wait for another process. The limit only ends a test that has already failed."""
    for _ in range(seconds * 100):
        if result := condition():
            return result
        await asyncio.sleep(0.01)
    raise TimeoutError("the awaited condition never came true")


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in lists for child in file.read_text().split()]


def workers_of(pid):
    """The processes that work for this one."""
    found = []
    for child in children_of(pid):
        with suppress(OSError):  # it has just ended
            found += [child] * (
                b"bot.runtime.worker" in Path(f"/proc/{child}/cmdline").read_bytes()
            )
    return found
