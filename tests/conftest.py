import os
from random import Random

import discord
import pytest

from bot.runtime import tables
from engines.catalog import GAMES
from tests.support.club import open_club


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # many tests spend their time waiting for a timer


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    rng = Random(2026)
    monkeypatch.setattr(tables, "new_seed", lambda: rng.randbytes(32))


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
async def club(tmp_path, caplog):
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        yield club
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
