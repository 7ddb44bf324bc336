"""A worker process, which runs jobs in order and never outlives the bot.

A process that dies halfway through a large result hangs `ProcessPoolExecutor` for good, and leaves
Pebble's pool unable to answer. Both also pass each job through threads, which compete with clicks
for the interpreter's lock. So the event loop talks to this process directly, over pipes.
Starting it with `multiprocessing` would cost one more process, to track resources.
"""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeVar

from bot.runtime.worker import HEADER, framed

log = logging.getLogger(__name__)

T = TypeVar("T")

HUNG_SECONDS = 20  # for one job. The first waits for the process's imports too

_BUFFER = 2**20  # so that the process need not wait for its pictures to be read
_START = "import sys; sys.path = sys.argv[1:]; from bot.runtime.worker import serve; serve({})"


class WorkerLost(Exception):
    """The process has died or hung, or there is none just now."""


class _Link(NamedTuple):
    process: Process
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    reading: asyncio.Lock  # it is fair, so answers are read in the order of their jobs


@dataclass(eq=False)
class Worker:
    """A process that starts when it is first needed, and again after it has been lost."""

    name: str
    prepare: Callable[[], object] = tuple
    niceness: int = 0
    restart_seconds: float = 0
    patience: float = 1  # multiplies HUNG_SECONDS

    def __post_init__(self) -> None:
        self._link: _Link | None = None
        self._starting = asyncio.Lock()
        self._next_start = -inf
        self.load = 0  # jobs that are awaited
        self.answered = 0
        self.idle = asyncio.Event()
        self.idle.set()

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in the process. It, and what it returns or raises, must survive pickling."""
        self.load += 1
        self.idle.clear()
        try:
            if (link := await self.start()) is None:
                raise WorkerLost
            link.writer.write(framed(job))
            # Even if its caller gives up, the answer must be taken out of the stream.
            answer = await asyncio.shield(self._answer(link))
        finally:
            self.load -= 1
            if not self.load:
                self.idle.set()
        if answer is None:
            raise WorkerLost
        self.answered += 1
        result: T
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    async def start(self) -> _Link | None:
        async with self._starting:
            if not self._link and asyncio.get_running_loop().time() >= self._next_start:
                try:
                    self._link = await _spawned(self.prepare, self.niceness)
                except OSError as error:
                    self._lost(f"could not be started: {error}")
            return self._link

    async def close(self) -> None:
        async with self._starting:
            link, self._next_start = self._link, inf
            self._kill()
            if link:
                await link.process.wait()

    async def _answer(self, link: _Link) -> bytes | None:
        async with link.reading:
            with suppress(OSError, EOFError):  # a timeout is an OSError
                async with asyncio.timeout(HUNG_SECONDS * self.patience):
                    size = int.from_bytes(await link.reader.readexactly(HEADER))
                    return await link.reader.readexactly(size)
            if link is self._link:
                self._lost("has stopped, and will be replaced")
            return None

    def _lost(self, how: str) -> None:
        log.warning("The %s process %s", self.name, how)
        self._next_start = asyncio.get_running_loop().time() + self.restart_seconds
        self._kill()

    def _kill(self) -> None:
        link, self._link = self._link, None
        if link:
            with suppress(ProcessLookupError):
                link.process.kill()
            link.writer.close()


async def _spawned(prepare: Callable[[], object], niceness: int) -> _Link:
    command = sys.executable, "-c", _START.format(niceness), *sys.path
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=_BUFFER)
    assert process.stdin and process.stdout  # noqa: PT018
    process.stdin.write(framed(prepare))
    return _Link(process, process.stdout, process.stdin, asyncio.Lock())
