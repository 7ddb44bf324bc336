import pytest

from bot import missing_token
from bot.settings import Settings
from tests.standin.process import ROOT

TOKEN = "MTIzNDU2.Gabcde.hush-hush_hush"
LINE = f"DISCORD_TOKEN={TOKEN}\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(missing_token, "_CHECKOUT", tmp_path / "checkout")
    (tmp_path / "here").mkdir()
    return tmp_path / "here"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("name", "saved", "reason"),
    [
        (".env.txt", LINE, ".env.txt, which Kamon does not read"),
        (".env.example", f"# Copy this to .env\n{LINE}", "Rename that file"),
        ("env", LINE, "Rename that file"),
        ("kamon.env", LINE, "Rename that file"),
        ("../.env", LINE, "start Kamon in that folder"),
        ("../checkout/.env", LINE, "start Kamon in that folder"),
        (".env/bin", "", "is a folder"),
        (".env", f"# {LINE}", "is a comment"),
        (".env", "DISCORD_TOKEN=\r\nKAMON_SHARDS=2\r\n", "it is empty"),
        (".env", f'DISCORD_TOKEN=""\n{TOKEN}', "it is empty"),
        (".env", f"DISCORD_TOKEN: {TOKEN}", "must read DISCORD_TOKEN=the-token"),
        (".env", f"set {LINE}", "must read DISCORD_TOKEN=the-token"),
        (".env", f"BOT_TOKEN={TOKEN}", "another name"),
        (".env", f"DISCORD TOKEN = {TOKEN}", "another name"),
        (".env", f"{TOKEN}\n", "put DISCORD_TOKEN= before"),
        (".env", "{\\rtf1\\ansi\n\\f0 " + LINE + "}", "rich text"),
    ],
)
def test_the_reason_is_named_and_the_token_is_not(folder, name, saved, reason, encoding):
    (file := folder / name).parent.mkdir(exist_ok=True)
    file.write_bytes(saved.encode(encoding))
    assert Settings.load(folder / ".env", {}).token is None
    found = list(missing_token.reasons(folder, {}))
    assert reason in found[0]
    assert "hush" not in str(found)


def test_a_variable_of_another_name_is_pointed_out(folder):
    (reason,) = missing_token.reasons(folder, {"DISCORD_BOT_TOKEN": TOKEN, "GITHUB_TOKEN": "x"})
    assert ("DISCORD_BOT_TOKEN" in reason, "hush" in reason) == (True, False)


def test_a_fresh_checkout_has_no_reason(folder):
    (folder / ".env.example").write_bytes((ROOT / ".env.example").read_bytes() + b"KAMON_SHARDS=2")
    assert list(missing_token.reasons(folder, {"DISCORD_TOKEN": ""})) == []
