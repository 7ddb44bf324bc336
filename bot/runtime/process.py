"""A process that runs jobs in order, and that the event loop talks to over a socket.

A `ProcessPoolExecutor` passes each job through two threads, which compete with every click for the
interpreter's lock. It can also hang for good if its process dies halfway through a large result.
"""

import asyncio
import pickle
import signal
import socket
import traceback
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from multiprocessing import get_context
from typing import Any, TypeVar

T = TypeVar("T")

HUNG_SECONDS = 20  # with work to do and no answer. Its first job waits for its imports

_HEADER = 4  # bytes, which give the length of the pickle that follows
_BUFFER = 2**20  # so that the process need not wait for its pictures to be read


class StudioClosed(Exception):
    """The process has died, hung or been ended."""


class Studio:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self._waiting: deque[asyncio.Future[bytes | None]] = deque()
        self._watchdog: asyncio.TimerHandle | None = None
        self.idle = asyncio.Event()
        self.idle.set()
        self.listening = asyncio.create_task(self._listen(reader))  # ends when the process does

    async def run(self, job: Callable[[], T]) -> T:
        """The job, and what it returns or raises, must survive pickling."""
        if self.listening.done() or self._writer.is_closing():
            raise StudioClosed
        self._writer.write(_framed(job))
        answer: asyncio.Future[bytes | None] = asyncio.Future()
        self._waiting.append(answer)
        if self.idle.is_set():
            self._watch()
        if (pickled := await answer) is None:
            raise StudioClosed
        outcome: tuple[T, Exception | None] = pickle.loads(pickled)
        result, error = outcome
        if error:
            raise error
        return result

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        try:
            with suppress(asyncio.IncompleteReadError, OSError):
                while True:
                    length = int.from_bytes(await reader.readexactly(_HEADER))
                    self._answer(await reader.readexactly(length))
        finally:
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
            hang_up = self._writer.transport.abort
            self._watchdog = asyncio.get_running_loop().call_later(HUNG_SECONDS, hang_up)
            self.idle.clear()
        else:
            self.idle.set()


@asynccontextmanager
async def open_studio() -> AsyncIterator[Studio]:
    ours, theirs = socket.socketpair()
    with ExitStack() as closing, theirs:
        reader, writer = await asyncio.open_connection(sock=ours, limit=_BUFFER)
        closing.callback(writer.transport.abort)
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER)
        process = get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        closing.callback(process.kill)
        theirs.close()  # or our copy would hide the process's death
        yield Studio(reader, writer)


def _serve(connection: socket.socket) -> None:
    """Until the socket closes, as it does even if the bot is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends us
    with suppress(OSError), connection.makefile("rb") as incoming:
        while header := incoming.read(_HEADER):
            connection.sendall(_outcome(incoming.read(int.from_bytes(header))))


def _outcome(job: bytes) -> bytes:
    try:
        return _framed((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback itself cannot be pickled
        return _framed((None, error))


def _framed(value: Any) -> bytes:
    pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(pickled).to_bytes(_HEADER) + pickled
