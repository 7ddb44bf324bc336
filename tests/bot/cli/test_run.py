"""`kamon run` as its own process, against a stand-in on loopback."""

import socket
import time

import pytest

from engines.catalog import GAMES
from tests.standin.crowd import Crowd
from tests.standin.process import kamon, until
from tests.standin.seeding import query, seed_tables
from tests.standin.server import TOKEN, stand_in
from tests.support.messages import text


@pytest.fixture
async def discord():
    async with stand_in() as discord:
        yield discord


async def refusal(port, folder, **settings):
    async with kamon(port, folder, "run", **settings) as bot:
        assert await bot.exit_code() == 1
    assert "Traceback" not in bot.output
    assert "secret" not in bot.output
    return bot.output


async def test_it_connects_says_where_things_are_and_stops_on_sigterm(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN="Bot {TOKEN}"\r\n', encoding="utf-16")
    async with kamon(discord.port, tmp_path, "run", KAMON_DATABASE="here/games.db") as bot:
        await until(lambda: discord.gateway.identified)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert discord.gateway.identified[0]["intents"] == 1
    assert {*GAMES, "help"} <= {command["name"] for command in discord.commands}
    assert str(tmp_path / "here" / "games.db") in bot.output
    assert "client_id=900&scope=bot+applications.commands&permissions=309237763072" in bot.output
    assert TOKEN not in bot.output
    assert "Traceback" not in bot.output
    assert not (tmp_path / "here" / "games.db-wal").exists()


async def test_a_missing_token_is_explained(discord, tmp_path):
    assert "DISCORD_TOKEN is not set" in await refusal(discord.port, tmp_path)


async def test_a_rejected_token_is_explained(discord, tmp_path):
    assert "Reset Token" in await refusal(discord.port, tmp_path, DISCORD_TOKEN="wrong.secret")


async def test_no_network_is_explained(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        output = await refusal(deaf.getsockname()[1], tmp_path, DISCORD_TOKEN=TOKEN)
    assert "Cannot reach Discord" in output


@pytest.mark.parametrize("database", ["notes.txt/kamon.db", "notes.txt", "."])
async def test_an_unusable_database_is_explained(discord, tmp_path, database):
    (tmp_path / "notes.txt").write_text("not a database, and not to be lost\n" * 20)
    output = await refusal(discord.port, tmp_path, DISCORD_TOKEN=TOKEN, KAMON_DATABASE=database)
    assert "Set KAMON_DATABASE" in output
    assert (tmp_path / "notes.txt").read_text().startswith("not a database")


async def test_with_no_token_the_demo_can_start_instead(discord, tmp_path):
    async with kamon(discord.port, tmp_path, "run", "--or-demo", BROWSER="true") as bot:
        await until(lambda: "http://127.0.0.1:" in bot.output)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert "Reset Token" in bot.output
    assert "Traceback" not in bot.output


async def test_a_database_from_a_newer_release_is_refused(discord, tmp_path):
    query(tmp_path / "kamon.sqlite3", "PRAGMA user_version = 999")
    assert "Upgrade Kamon" in await refusal(discord.port, tmp_path, DISCORD_TOKEN=TOKEN)


@pytest.mark.parametrize("shards", ["1", "auto"])
async def test_sharding_is_opt_in_and_every_login_is_remembered(discord, tmp_path, shards):
    await seed_tables(tmp_path / "kamon.sqlite3", 1)
    crowd = Crowd(discord, tmp_path / "kamon.sqlite3")
    (table,) = crowd.tables.values()
    async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN, KAMON_SHARDS=shards):
        await until(lambda: discord.gateway.identified)
        assert "Your turn" in text(await crowd.open_hand(table, table.awaited))
    assert discord.gateway.identified[0]["shard"] == [0, 1]
    assert query(
        crowd.database, "SELECT json_array_length(value) FROM facts WHERE name = 'logins'"
    ) == [(1,)]


async def test_after_many_logins_the_next_one_waits(discord, tmp_path):
    await seed_tables(tmp_path / "kamon.sqlite3", 1)
    query(
        tmp_path / "kamon.sqlite3",
        "INSERT INTO facts VALUES ('logins', ?)",
        str([time.time()] * 100),
    )
    async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN) as bot:
        await until(lambda: "many logins" in bot.output)
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert not discord.gateway.identified


async def test_doctor_names_each_problem_and_health_fails_with_no_bot(discord, tmp_path):
    path = tmp_path / "kamon.sqlite3"
    await seed_tables(path, 4)
    path.write_bytes(path.read_bytes()[:8192] + b"\xff" * 8192 + path.read_bytes()[16384:])
    async with kamon(discord.port, tmp_path, "doctor", DISCORD_TOKEN="wrong.secret") as doctor:
        assert await doctor.exit_code() == 1
    assert "PROBLEM Token: Discord rejected" in doctor.output
    assert "PROBLEM Integrity" in doctor.output
    assert "Traceback" not in doctor.output
    async with kamon(discord.port, tmp_path, "health") as health:
        assert await health.exit_code() == 1


async def test_a_limit_that_is_no_number_is_named(discord, tmp_path):
    assert "KAMON_TABLES_PER_PERSON" in await refusal(
        discord.port, tmp_path, KAMON_TABLES_PER_PERSON="many"
    )
