"""A worker process, which runs jobs in order and never outlives the bot.

The event loop talks to it over a socket. A `ProcessPoolExecutor` passes each job through two
threads, which compete with every click for the interpreter's lock. It can also hang for good if its
process dies halfway through a large result.
"""

import asyncio
import logging
import os
import pickle
import signal
import socket
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import inf
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

HUNG_SECONDS = 20  # with work to do and no answer. Its first job waits for its imports

_HEADER = 4  # bytes, which give the length of the pickle that follows
_BUFFER = 2**20  # so that the process need not wait for its pictures to be read


class WorkerLost(Exception):
    """The process has died or hung, or there is none just now."""


class Worker:
    """Its process starts when it is first needed, and again after it has been lost."""

    def __init__(
        self,
        name: str,
        *,
        prepare: Callable[[], object] = tuple,
        niceness: int = 0,
        restart_seconds: float = 0,
        patience: float = 1,
    ) -> None:
        """`patience` multiplies HUNG_SECONDS."""
        self._name = name
        self._patience = patience
        self._prepare = prepare
        self._niceness = niceness
        self._restart_seconds = restart_seconds
        self._link: _Link | None = None
        self._starting = asyncio.Lock()
        self._next_start = -inf
        self.load = 0  # jobs that are awaited
        self.answered = 0
        self.idle = asyncio.Event()
        self.idle.set()

    async def run(self, job: Callable[[], T]) -> T:
        """The job, and what it returns or raises, must survive pickling."""
        self.load += 1
        self.idle.clear()
        try:
            await self.start()
            result: T = _unpickled(await self._link.submit(job) if self._link else None)
            self.answered += 1
            return result
        finally:
            self.load -= 1
            if not self.load:
                self.idle.set()

    async def start(self) -> None:
        async with self._starting:
            if self._link or asyncio.get_running_loop().time() < self._next_start:
                return
            try:
                link = await _spawned(self._niceness, self._patience, self._lost)
            except OSError as error:
                log.warning("No %s process could be started: %s", self._name, error)
                self._delay_restart()
            else:
                self._link = link
                link.submit(self._prepare).add_done_callback(self._prepared)

    async def close(self) -> None:
        async with self._starting:
            self._next_start = inf
            link, self._link = self._link, None
        if link:
            link.hang_up()

    def _prepared(self, answer: asyncio.Future[bytes | None]) -> None:
        try:
            with suppress(WorkerLost):
                _unpickled(answer.result())
        except Exception:
            log.exception("The %s process could not prepare", self._name)
            if self._link:
                self._link.hang_up()

    def _lost(self) -> None:
        if self._link:
            log.warning("The %s process has stopped, and will be replaced", self._name)
            self._link = None
            self._delay_restart()

    def _delay_restart(self) -> None:
        self._next_start = asyncio.get_running_loop().time() + self._restart_seconds


class _Link(asyncio.Protocol):
    """The bot's end of the socket. An answer is a pickle, or None if the process is lost."""

    def __init__(
        self, kill: Callable[[], None], patience: float, on_lost: Callable[[], None]
    ) -> None:
        self._patience = patience
        self._kill = kill
        self._on_lost = on_lost
        self._received = bytearray()
        self._waiting: deque[asyncio.Future[bytes | None]] = deque()
        self._watchdog: asyncio.TimerHandle | None = None

    def submit(self, job: Callable[[], object]) -> asyncio.Future[bytes | None]:
        self._transport.write(_framed(job))
        answer = asyncio.Future[bytes | None]()
        self._waiting.append(answer)
        if len(self._waiting) == 1:
            self._watch()
        return answer

    def hang_up(self) -> None:
        self._kill()
        self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport

    def data_received(self, data: bytes) -> None:
        self._received += data
        while len(self._received) >= (end := _HEADER + int.from_bytes(self._received[:_HEADER])):
            self._answer(bytes(self._received[_HEADER:end]))
            del self._received[:end]

    def connection_lost(self, exc: Exception | None) -> None:
        self._kill()
        self._on_lost()
        while self._waiting:
            self._answer(None)

    def _answer(self, pickled: bytes | None) -> None:
        if not (answer := self._waiting.popleft()).cancelled():
            answer.set_result(pickled)
        self._watch()

    def _watch(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        if self._waiting:
            self._watchdog = asyncio.get_running_loop().call_later(
                HUNG_SECONDS * self._patience, self.hang_up
            )


async def _spawned(niceness: int, patience: float, on_lost: Callable[[], None]) -> _Link:
    ours, theirs = socket.socketpair()
    with theirs, ExitStack() as on_failure:  # our copy of their end would hide the process's death
        on_failure.enter_context(ours)
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER)
        process = get_context("spawn").Process(target=_serve, args=(theirs, niceness), daemon=True)
        process.start()
        _, link = await asyncio.get_running_loop().create_connection(
            lambda: _Link(process.kill, patience, on_lost), sock=ours
        )
        on_failure.pop_all()
    return link


def _serve(connection: socket.socket, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends us
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(OSError), connection.makefile("rb") as incoming:
        while header := incoming.read(_HEADER):
            connection.sendall(_outcome(incoming.read(int.from_bytes(header))))


def _end_with_parent() -> None:
    """Even in the middle of a job, and if the bot is killed outright."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        return _framed((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback itself cannot be pickled
        return _framed((None, error))


def _framed(value: object) -> bytes:
    pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(pickled).to_bytes(_HEADER) + pickled


def _unpickled(answer: bytes | None) -> Any:
    if answer is None:
        raise WorkerLost
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result
