"""A worker process's own side. It imports little, since each import costs every worker memory."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

HEADER = 4  # bytes, which give the length of the pickle that follows


def serve(niceness: int) -> None:
    """Run the jobs that come on standard input, and send back what each returns or raises."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends us
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, jobs = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(2, 1)  # so that a stray print is not taken for an answer
    pickle.loads(_next_job())()  # the first prepares the process, and has no answer
    Thread(target=_receive, args=[jobs], daemon=True).start()
    while True:
        try:
            answer = framed((pickle.loads(jobs.get())(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback itself cannot be pickled
            answer = framed((None, error))
        with suppress(OSError):
            answers.write(answer)
            answers.flush()


def _receive(jobs: SimpleQueue[bytes]) -> None:
    while True:
        jobs.put(_next_job())


def _next_job() -> bytes:
    if not (header := sys.stdin.buffer.read(HEADER)):
        os._exit(0)  # the bot has ended or been killed, perhaps in the middle of a job
    return sys.stdin.buffer.read(int.from_bytes(header))


def framed(value: object) -> bytes:
    pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(pickled).to_bytes(HEADER) + pickled
