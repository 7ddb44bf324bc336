"""Reading from and writing to a console, which on Windows takes some care."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from getpass import getpass
from io import TextIOWrapper
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import SimpleQueue

from bot.env_file import CLUTTER


def prepare() -> None:
    """Set up the log and the streams. Windows gives pipes a code page that lacks most letters."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # The bot has no voice and reads no messages, so these warnings would only alarm.
    for name in ("discord.ext.commands.bot", "discord.client", "aiohttp.access"):
        logging.getLogger(name).setLevel(logging.ERROR)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def logging_in_background() -> Iterator[None]:
    """Write the log in a thread. While text is selected in a Windows console, writing waits."""
    root, queue = logging.getLogger(), SimpleQueue[logging.LogRecord]()
    listener = QueueListener(queue, *root.handlers)
    root.handlers = [QueueHandler(queue)]
    listener.start()
    try:
        yield
    finally:
        root.handlers = list(listener.handlers)
        listener.stop()


def typed_path(typed: str) -> Path:
    """Read an argument that is a path. Windows' shells leave `~`, and cmd leaves single quotes."""
    return Path(os.path.expanduser(typed.strip(CLUTTER)))  # noqa: PTH111


def answer(question: str, *, hidden: bool = False) -> str:
    with suppress(EOFError):
        return (getpass if hidden else input)(question).strip()
    return ""


def agrees(question: str) -> bool:
    return answer(f"{question} [y/N] ").strip(CLUTTER).lower() in ("y", "yes")
