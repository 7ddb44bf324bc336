"""Processes that never outlive the bot."""

import os
import signal
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread

_NICENESS = 10  # people's clicks come first


def pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, get_context("spawn"), _begin)


def end(pool: ProcessPoolExecutor) -> None:
    # Shutting down alone would wait for a worker that hangs.
    for process in list(pool._processes.values()):
        process.kill()
    pool.shutdown(wait=False)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends us
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Even if the bot is killed outright."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
