import asyncio
import gc
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from random import Random

import discord
import pytest

from bot.runtime import computers, tables
from cogs.daily import dealer
from cogs.review import service as reviews
from data.database import Database
from engines.catalog import GAMES
from tests.support.club import InlineRenderer, PicklingRenderer, open_club
from tests.support.screens import without_drawing
from tests.support.shortcuts import (
    hasty_par,
    hasty_seating,
    inline_sqlite,
    no_upkeep,
    prompt_settling,
)

WAITING = (
    "test_being_away.py",
    "test_big_tournament.py",
    "test_night_through_kills.py",
    "test_outages.py",
    "test_run.py",
    "test_sockets.py",
    "test_upkeep.py",
)


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 2  # many tests spend their time waiting for a timer


def pytest_collection_modifyitems(config, items):
    """Begin each worker's share with long tests, so that none is left for last.

    xdist deals the list out in equal runs. One worker gets the heights, which share a browser.
    """
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers == 1:
        return
    heights = [item for item in items if item.path.name == "test_heights.py"]
    waiting = [item for item in items if item.path.name in WAITING]
    others = (item for item in list(items) if item.path.name not in (*WAITING, "test_heights.py"))
    shares = [heights, *(waiting[n :: workers - 1] for n in range(workers - 1))]
    ordered = []
    for number, share in enumerate(shares):
        size = (len(items) - len(ordered)) // (workers - number)
        ordered += [*share, *islice(others, max(0, size - len(share)))]
    items[:] = [*ordered, *others]


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks through all that has been imported
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """The same one for all the processes of a run."""
    folder = tmp_path_factory.getbasetemp()
    return folder if worker_id == "master" else folder.parent


@pytest.fixture(scope="session", autouse=True)
def quick_surroundings(shared_folder):
    with pytest.MonkeyPatch.context() as patch, prompt_settling():
        patch.setattr(computers, "_NICENESS", 0)  # or the other tests would starve them
        patch.setattr(dealer, "_NICENESS", 0)
        patch.setattr(reviews, "_NICENESS", 0)
        patch.setenv("STANDIN_NO_DEAL_AHEAD", "1")
        if sys.dont_write_bytecode:  # each process that a test starts would compile the source anew
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(shared_folder / "bytecode"))
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying one is quicker than migrating another."""

    async def migrate(path):
        await (await Database.open(path)).close()

    with ThreadPoolExecutor() as thread:  # `asyncio.run` would unset this thread's event loop
        path = tmp_path_factory.mktemp("empty") / "kamon.sqlite3"
        thread.submit(asyncio.run, migrate(path)).result()
    return path


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    rng = Random(2026)
    monkeypatch.setattr(tables, "new_seed", lambda: rng.randbytes(32))


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
async def club(tmp_path, caplog, request, empty_database):
    """Pictures are blank and nothing changes threads, unless marked `painted` or `threaded`."""
    threaded = request.node.get_closest_marker("threaded")
    with ExitStack() as shortcuts:
        if not request.node.get_closest_marker("painted"):
            shortcuts.enter_context(without_drawing())
        shortcuts.enter_context(hasty_seating())
        if not threaded:
            shortcuts.enter_context(inline_sqlite())
            shortcuts.enter_context(no_upkeep())
        renderer = PicklingRenderer if threaded else InlineRenderer
        database = shutil.copy(empty_database, tmp_path / "kamon.sqlite3")
        async with open_club(database, renderer) as club:
            yield club
    for request in club.env.http_requests:  # Discord refuses a list that has someone twice
        if isinstance(request.json, dict):
            users = (request.json.get("allowed_mentions") or {}).get("users", [])
            assert len(users) == len(set(users)), request.json
    # The bot catches and logs its own failures, which must not pass unnoticed.
    logged = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert bool(logged) == club.expects_errors, [record.getMessage() for record in logged]


@pytest.fixture
def manager(club):
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.member("Manager", roles=[role])


@pytest.fixture
def moderator(club):
    role = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    return club.member("Mod", roles=[role])


@pytest.fixture(autouse=True)
def hasty_dealing(monkeypatch):
    monkeypatch.setattr(
        dealer, "_first_worth_playing", lambda _, day: asyncio.sleep(0, hasty_par(day))
    )
