"""`kamon run` as its own process, against a stand-in on loopback."""

import asyncio
import math
import re
import shutil
import socket
import ssl
import time
from pathlib import Path

import pytest

from bot.cli.health import pulse_file
from engines.catalog import GAMES
from tests.standin.crowd import Crowd, Seen
from tests.standin.process import ROOT, kamon, stopped_console, until
from tests.standin.seeding import person_at, query, seed_tables
from tests.standin.server import NO_ROUTE_LIMITS, TOKEN, stand_in
from tests.support.messages import control, text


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
    assert "kamon setup" in bot.output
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


async def test_with_automatic_shards_the_wait_is_for_as_many_as_discord_recommends(
    discord, tmp_path
):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 1)
    query(database, "INSERT INTO facts VALUES ('logins', ?)", str([time.time() + 60] * 100))
    discord.gateway.shards = 4
    async with kamon(
        discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN, KAMON_SHARDS="auto"
    ) as bot:
        await until(lambda: "many logins" in bot.output)
    assert "Waiting 1200 s" in bot.output


async def test_a_gateway_that_is_down_at_the_start_is_tried_again(discord, tmp_path):
    discord.gateway.refusals_left = 1
    async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN) as bot:
        await until(lambda: discord.gateway.sessions or bot.process.returncode)
        await until(lambda: "No connection to Discord's gateway (503" in bot.output)
    assert (len(discord.gateway.identified), "Traceback" in bot.output) == (1, False)


async def test_a_failure_to_learn_the_number_of_shards_is_explained(discord, tmp_path):
    discord.inject("GET /gateway/bot", 503)
    assert "503" in await refusal(discord.port, tmp_path, DISCORD_TOKEN=TOKEN, KAMON_SHARDS="auto")


async def test_it_does_not_run_where_no_click_would_reach_it(discord, tmp_path):
    discord.application["interactions_endpoint_url"] = "https://example.org/clicks"
    assert "empty that field" in await refusal(discord.port, tmp_path, DISCORD_TOKEN=TOKEN)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_a_certificate_that_cannot_be_verified_is_not_blamed_on_the_network(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    await (await asyncio.create_subprocess_exec(*make.split(), cwd=tmp_path)).wait()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        output = await refusal(port, tmp_path, DISCORD_TOKEN=TOKEN, STANDIN_SCHEME="https")
    assert ("Install Certificates" in output, "firewall" in output) == (True, False)


async def test_health_and_backup_find_the_database_of_the_documented_service(discord, tmp_path):
    """The unit's folders are moved into `tmp_path`, and only the bot gets its environment."""
    manual = (ROOT / "docs/operating.md").read_text().partition("### systemd")[2]
    blocks = re.findall(
        r"```\w+\n(.*?)```", re.sub(r"/(opt|var)/", rf"{tmp_path}/\1/", manual), re.DOTALL
    )
    saved, unit, commands = blocks[:3]
    assert "Environment" not in unit
    (home := Path(re.search("WorkingDirectory=(.*)", unit)[1])).mkdir(parents=True)
    (home / ".env").write_text(saved.replace("the-token", TOKEN))
    assert commands.startswith(f"cd {home}\n")
    unset = {"KAMON_DATABASE": "", "XDG_DATA_HOME": str(tmp_path / "elsewhere")}
    async with kamon(discord.port, home, "run", **unset):
        await until(lambda: [p for p in tmp_path.glob("var/**/*.pulse") if p.read_text() == "well"])
        for command in (["health"], ["backup", "copy"]):
            async with kamon(discord.port, home, *command, **unset) as there:
                assert await there.exit_code() == 0
            async with kamon(discord.port, tmp_path, *command, **unset) as astray:
                assert await astray.exit_code() == 1
            assert "in the folder of its .env" in astray.output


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


async def test_health_and_doctor_see_a_failed_sync_which_is_tried_again(discord, tmp_path):
    async def check(command):
        async with kamon(discord.port, tmp_path, command, DISCORD_TOKEN=TOKEN) as checking:
            return await checking.exit_code(), checking.output

    def pulse():
        file = pulse_file(tmp_path / "kamon.sqlite3")
        return file.read_text() if file.exists() else ""

    discord.inject("PUT /applications/900/commands", 400, 50240, times=math.inf)
    async with kamon(discord.port, tmp_path, "run", DISCORD_TOKEN=TOKEN):
        await until(lambda: "50240" in pulse() and discord.count("PUT ") > 1)
        health, doctor = await asyncio.gather(check("health"), check("doctor"))
    assert (health[0], "slash commands may be missing" in health[1]) == (1, True)
    assert (doctor[0], "PROBLEM Commands: Discord lacks /away" in doctor[1]) == (1, True)


async def test_a_game_of_kobayakawa_is_played_from_its_command_to_its_end(discord, tmp_path):
    """The bot's log goes to a console that has stopped taking it, as when text is selected."""
    discord.route_limits, discord.gateway.guilds[1] = NO_ROUTE_LIMITS, {2}
    await seed_tables(database := tmp_path / "kamon.sqlite3", 0)
    crowd, people = Crowd(discord, database), [person_at(0, seat) for seat in range(3)]
    settings = {"DISCORD_TOKEN": TOKEN, "STANDIN_HERE_SECONDS": "-1"}
    with stopped_console() as console:
        async with kamon(discord.port, tmp_path, "run", stderr=console, **settings):
            await until(lambda: discord.gateway.sessions)
            options = [{"type": 3, "name": "length", "value": "short"}]
            start = {"type": 1, "name": "start", "options": options}
            command = {"id": "1", "name": "kobayakawa", "type": 1, "options": [start]}
            lobby = await discord.interact(people[0], 1, 2, command).answer
            ((table_id,),) = query(database, "SELECT id FROM tables")
            crowd.tables[table_id] = table = Seen(0, 1, 2, None, lobby, id=table_id)
            for seat in (1, 2):
                crowd.click(table, people[seat], lobby, control(lobby, "Join"))
                await until(lambda seat=seat: f"P{seat}" in lobby.content)
            await crowd.press(table, people[0], lobby, control(lobby, "Start"))
            table.called.add(people[0])  # by the hand that has answered Start
            await asyncio.wait_for(crowd.play_out(table), 120)
    assert "Game over" in text(table.message)
    assert query(database, "SELECT count(*) FROM outcomes WHERE place") == [(3,)]
    assert (crowd.audit(), crowd.refused) == ((set(), set()), 0)
