"""`kamon setup` as its own process, against a stand-in on loopback."""

import asyncio
import os
import pty
import sys
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bot.cli import main
from tests.standin.process import PYTHON, ROOT, as_root, kamon, until
from tests.standin.server import TOKEN, stand_in

INVITE = "client_id=900&scope=bot+applications.commands&permissions=309237763072"


@pytest.fixture
async def discord():
    async with stand_in() as discord:
        yield discord


async def set_up(discord, folder, typed, status=0, **settings):
    async with kamon(discord.port, folder, "setup", typed=typed, **settings) as setup:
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
    for prompt, answer in ((b"(not shown): ", TOKEN), (b"[y/N] ", "no")):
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


async def test_bytes_of_another_encoding_are_kept_in_a_comment_and_refused_in_a_setting(
    discord, tmp_path
):
    saved = "KAMON_DATABASE=Jürgen.db\n".encode() + "# für später\n".encode("cp1252")
    (file := tmp_path / ".env").write_bytes(saved)
    await set_up(discord, tmp_path, f"{TOKEN}\n", KAMON_DATABASE="")
    assert file.read_bytes() == saved + f"DISCORD_TOKEN={TOKEN}\n".encode()
    file.write_bytes(saved := "KAMON_DATABASE=田中.db".encode("shift_jis"))
    output = await set_up(discord, tmp_path, f"{TOKEN}\n", status=1, KAMON_DATABASE="")
    assert ("save it as UTF-8" in output, file.read_bytes()) == (True, saved)


async def test_a_private_bot_gets_its_icon_and_description_and_no_install_fields(discord, tmp_path):
    discord.application["bot_public"] = False
    assert "The bot is private" in await set_up(discord, tmp_path, f"{TOKEN}\ny\n")
    assert [edit.keys() for edit in discord.application_edits] == [{"description", "icon"}]


async def test_it_says_that_the_bot_is_public_and_that_a_code_grant_breaks_the_link(
    discord, tmp_path
):
    discord.application["bot_require_code_grant"] = True
    output = await set_up(discord, tmp_path, f"{TOKEN}\n", status=1)
    assert ("turn off Public Bot" in output, "Requires OAuth2 Code Grant" in output) == (True, True)


@pytest.mark.parametrize(
    ("typed", "advised"),
    [("\x16\x16\n{}\n", True), ("\x16{}\n", False), ("\ufeffDISCORD_TOKEN={}\r\n", False)],
)
async def test_the_token_arrives_as_windows_types_or_pipes_it(discord, tmp_path, typed, advised):
    discord.application["name"] = "家紋"
    output = await set_up(discord, tmp_path, typed.format(TOKEN), PYTHONIOENCODING="cp1252")
    assert ("right click" in output, "\\u5bb6" in output) == (advised, True)
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@as_root
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((12345, 12345, 0o600), (12345, 12345, 0o600)),
        ((0, 12345, 0o640), (0, 12345, 0o640)),
        ((0, 0, 0o644), (777, 777, 0o600)),
    ],
    ids=["its own", "through its group", "through being open to all"],
)
async def test_after_root_renews_the_token_the_bot_can_still_read_it(
    discord, tmp_path, before, after
):
    for name, (user, group, mode) in {".env": before, "kamon.sqlite3": (777, 777, 0o600)}.items():
        (tmp_path / name).touch(mode)
        os.chown(tmp_path / name, user, group)
    await set_up(discord, tmp_path, f"{TOKEN}\n")
    saved = (tmp_path / ".env").stat()
    assert (saved.st_uid, saved.st_gid, saved.st_mode & 0o777) == after


def test_its_help_says_what_it_does(capsys):
    with pytest.raises(SystemExit):
        main(["setup", "--help"])
    assert "saves it in this folder's .env" in " ".join(capsys.readouterr().out.split())
