"""`kamon setup` as its own process, against a stand-in on loopback."""

import asyncio
import os
import pty
import sys
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from tests.standin.process import PYTHON, ROOT, kamon, until
from tests.standin.server import TOKEN, stand_in

INVITE = "client_id=900&scope=bot+applications.commands&permissions=309237763072"


@pytest.fixture
async def discord():
    async with stand_in() as discord:
        yield discord


async def set_up(discord, folder, typed, status=0):
    async with kamon(discord.port, folder, "setup", typed=typed) as setup:
        assert await setup.exit_code() == status
    assert ("secret" in setup.output, "Traceback" in setup.output) == (False, False)
    return setup.output


async def test_setup_and_then_run_work_in_an_empty_folder(discord, tmp_path):
    assert INVITE in await set_up(discord, tmp_path, f" Bot {TOKEN} \nYes\n")
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    (edit,) = discord.application_edits
    wanted = {"scopes": ["bot", "applications.commands"], "permissions": 309237763072}
    assert edit["integration_types_config"] == {"0": {"oauth2_install_params": wanted}}
    assert Image.open(BytesIO(b64decode(edit["icon"].partition(",")[2]))).size == (512, 512)
    assert "/help" in edit["description"]
    async with kamon(discord.port, tmp_path, "run") as bot:
        await until(lambda: discord.gateway.identified or bot.process.returncode)
    assert len(discord.gateway.identified) == 1


async def test_other_lines_are_kept_and_nothing_is_set_without_consent(discord, tmp_path):
    others = ["# Jürgen's bot", "KAMON_SHARDS=2", "# DISCORD_TOKEN=older"]
    (file := tmp_path / ".env").write_text(
        "\r\n".join(["set DISCORD_TOKEN=old", *others]), "utf-16"
    )
    assert INVITE in await set_up(discord, tmp_path, f"{TOKEN}\n")
    assert file.read_text("utf-8").splitlines() == [*others, f"DISCORD_TOKEN={TOKEN}"]
    assert (discord.application_edits, file.stat().st_mode & 0o777) == ([], 0o600)


async def test_a_hosts_own_description_and_icon_stay(discord, tmp_path):
    discord.application |= {"description": "Ours", "icon": "abc"}
    await set_up(discord, tmp_path, f"{TOKEN}\ny\n")
    assert discord.application_edits[0].keys() == {"install_params", "integration_types_config"}


async def test_a_rejected_token_changes_nothing(discord, tmp_path):
    (file := tmp_path / ".env").write_text("DISCORD_TOKEN=old")
    assert "Reset Token" in await set_up(discord, tmp_path, "wrong.secret\ny\n", status=1)
    assert file.read_text() == "DISCORD_TOKEN=old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_a_terminal_does_not_show_the_token(discord, tmp_path):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    command = PYTHON, ROOT / "tests/standin/launch.py", str(discord.port), "setup"
    setup = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, start_new_session=True, **streams
    )
    shown = b""
    for prompt, answer in ((b"Token: ", TOKEN), (b"[y/N] ", "no")):
        while not shown.endswith(prompt):
            shown += await asyncio.to_thread(os.read, ours, 4096)
        os.write(ours, f"{answer}\n".encode())
    assert (await setup.wait(), TOKEN.encode() in shown) == (0, False)
    os.close(ours)
    os.close(theirs)


async def test_a_line_with_the_token_and_another_setting_is_not_dropped(discord, tmp_path):
    (file := tmp_path / ".env").write_text(saved := "DISCORD_TOKEN=oldKAMON_DATABASE=club.db")
    assert "line 1 of" in await set_up(discord, tmp_path, f"{TOKEN}\n", status=1)
    assert file.read_text() == saved
