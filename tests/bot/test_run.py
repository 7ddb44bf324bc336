"""`kamon run` as its own process, against a stand-in on loopback."""

import socket

import pytest

from engines.catalog import GAMES
from tests.standin.process import kamon, until
from tests.standin.server import TOKEN, stand_in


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
