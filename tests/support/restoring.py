"""The ways in which a backup comes to take a database's place. Each suits `Club.put_back`."""

import asyncio
import shutil
from unittest.mock import patch

from bot.cli import console
from bot.cli.database import create_empty
from bot.cli.restore import restore


def by_command(settings, file):
    """With no file, the host accepts the one that is offered."""
    with patch.object(
        console, "answer", side_effect=lambda asked: "n" if "already" in asked else "y"
    ):
        restore(settings, file)


def by_hand(settings, file):
    shutil.copy(file, settings.database)


def after_damage(settings, file):
    settings.database.write_bytes(b"garbage" * 999)
    by_command(settings, file)


def after_a_loss(settings, file):
    settings.database.unlink(missing_ok=True)
    by_command(settings, file)


def onto_an_empty_database(settings, file):
    settings.database.unlink(missing_ok=True)
    asyncio.run(create_empty(settings))
    by_command(settings, file)


def zero_sector(file, offset):
    with file.open("r+b") as sectors:
        sectors.seek(offset)
        sectors.write(bytes(512))
