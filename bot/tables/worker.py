"""The start of a process in which hard computers think."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends us
    if hasattr(os, "nice"):
        os.nice(10)  # people's clicks come first
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Even if the bot is killed outright."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
