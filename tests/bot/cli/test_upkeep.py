"""A database that is damaged, deleted or missing, under `kamon run` and the other commands."""

import asyncio
import os
import re
import shutil
import time
from pathlib import Path

import pytest

from data.backups import BackupFolder
from data.maintenance import opened
from tests.standin.crowd import Crowd
from tests.standin.damage import back_up_through_damage, pulse_of, spoil
from tests.standin.process import kamon, until
from tests.standin.seeding import query, seed_tables
from tests.standin.server import TOKEN, stand_in
from tests.support.messages import onward, text
from tests.support.restoring import zero_sector


class Host:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.database = folder / "data/kamon.sqlite3"
        self.backups = BackupFolder(self.database)

    def start(self, *arguments, **more):
        settings = {"DISCORD_TOKEN": TOKEN, "KAMON_DATABASE": str(self.database)} | more
        return kamon(self.discord.port, self.folder, *arguments, **settings)

    async def do(self, *arguments, status=0, **more):
        async with self.start(*arguments, **more) as command:
            assert await command.exit_code() == status, command.output
        assert "Traceback" not in command.output
        return command.output

    def back_up(self):
        with opened(self.database) as source:
            return str(self.backups.make(source, time.time()).path)


@pytest.fixture
async def host(tmp_path):
    async with stand_in() as discord:
        await seed_tables((host := Host(discord, tmp_path)).database, 4)
        yield host


async def test_it_backs_up_at_once_and_health_and_the_log_say_who_is_playing(host, tmp_path):
    query(host.database, "UPDATE moves SET mover = 'stand-in' WHERE table_id = 2 AND number = 0")
    query(host.database, "UPDATE tables SET status = 'finished' WHERE id = 1")
    elsewhere = {"KAMON_BACKUPS": str(tmp_path / "other disk")}
    async with host.start("run", **elsewhere) as bot:
        await until(lambda: "Tables running" in bot.output and pulse_of(host.database) == "well")
        health, doctor = await asyncio.gather(
            *(host.do(c, **elsewhere) for c in ("health", "doctor"))
        )
    week = "Tables running: 3. In the last week: people 14, finished games 1"
    assert f"{week}, missed turns 1, expired lobbies 0. Last good backup: 0.0 hours old." in health
    assert f"{week}, missed turns 1, expired lobbies 0. Last good backup: 0.0" in bot.output
    assert ("same disk" in doctor, host.backups.path.exists()) == (True, False)
    assert len(BackupFolder(host.database, tmp_path / "other disk").listed()) == 1


async def test_health_fails_while_no_backup_can_be_made(host, tmp_path):
    host.backups.path.write_text("in the way")
    async with host.start("run"):
        await until(lambda: "backup" in pulse_of(host.database))
        assert "has failed" in await host.do("health", status=1)


async def test_a_damaged_database_gives_no_backup(tmp_path):
    assert await back_up_through_damage(tmp_path) == {"bad_backups": 0}


async def test_a_lost_sector_fails_backup_and_health_which_name_the_newest_good_backup(host):
    good, rotten = host.back_up(), host.back_up()
    zero_sector(Path(rotten), 4096)
    spoil(host.database)
    output = await host.do("backup", "copy", status=1)
    assert ("is damaged" in output, good in output) == (True, True)
    assert not [*host.folder.glob("copy*")]
    async with host.start("run"):
        await until(lambda: good in pulse_of(host.database))
        assert "its database is damaged" in await host.do("health", status=1)


@pytest.mark.parametrize("loss", ["header", "emptied", "deleted"])
async def test_it_refuses_to_start_without_its_database_and_says_how_to_go_on(host, loss):
    newest = host.back_up()
    if loss == "header":
        zero_sector(host.database, 0)
    else:
        host.database.write_bytes(b"") if loss == "emptied" else host.database.unlink()
    for output in await asyncio.gather(host.do("run", status=1), host.do("doctor", status=1)):
        assert (newest in output, "Set KAMON_DATABASE" in output) == (True, False)
        assert ("kamon init" in output) == (loss != "header")
    await host.do("init", status=int(loss == "header"))
    assert newest in await host.do("restore", status=1, typed="no\n")
    await host.do("restore", typed="y\n")
    assert query(host.database, "SELECT count(*) FROM tables") == [(4,)]


@pytest.mark.parametrize("deleted", ["the file", "its log", "its whole folder"])
async def test_when_its_file_is_deleted_it_confirms_no_more_and_loses_nothing(host, deleted):
    crowd = Crowd(host.discord, host.database)
    first, second = crowd.tables[1], crowd.tables[2]
    async with host.start("run") as bot:
        await until(lambda: "Tables running" in bot.output)
        await crowd.take_turn(first, first.awaited)
        hand = await crowd.read_hand(second, second.awaited)
        if deleted == "its whole folder":
            # In one step, or the bot might be saving into the folder while it is emptied.
            shutil.rmtree(host.database.parent.rename(host.folder / "deleted"))
        else:
            os.unlink(f"{host.database}{'-wal' * (deleted == 'its log')}")  # noqa: PTH108
        move = next(choice for choice in onward(hand) if choice.action.startswith("move:"))
        assert "not saved" in text(await crowd.press(second, second.awaited, hand, move))
        await until(lambda: "has been saved" in bot.output)
        bot.process.kill()
    saved = re.search(r"backup is (\S+),", bot.output)[1]
    assert saved in await host.do("run", status=1)
    assert saved in await host.do("restore", typed="y\n")
    assert (crowd.audit(), bool(crowd.confirmed)) == ((set(), set()), True)
    assert query(host.database, "SELECT count(*) FROM tables WHERE NOT rewound") == [(4,)]
