from dataclasses import fields
from pathlib import Path

import pytest

from bot.errors import CannotRun
from bot.settings import Settings, default_database

LINE = "DISCORD_TOKEN=abc.def-1"


def load(tmp_path, saved, **environ):
    (tmp_path / ".env").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return Settings.load(tmp_path / ".env", environ)


@pytest.mark.parametrize(
    "saved",
    [
        LINE,
        *(f"{LINE}\r\n".encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        f"# café\r\n{LINE}\r\n".encode("cp1252"),
        b"# made by hand\n" + f"{LINE}\r\n".encode("utf-16-le"),
        f"# comment\r{LINE}\r",
        '  DISCORD_TOKEN = "abc.def-1"  ',
        "DISCORD_TOKEN=' abc.def-1 '",
        "DISCORD_TOKEN=“abc.def-1”",
        "DISCORD_TOKEN=Bot abc.def-1",
        'DISCORD_TOKEN="bot  abc.def-1"',
        "export discord_token=abc.def-1\u00a0 # mine",
    ],
)
def test_env_works_as_people_save_it(tmp_path, saved):
    assert load(tmp_path, saved).token == "abc.def-1"


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    assert load(tmp_path, LINE, DISCORD_TOKEN="Bot other").token == "other"
    assert load(tmp_path, LINE, DISCORD_TOKEN=" ").token == "abc.def-1"


def test_with_nothing_set_there_is_no_token_and_the_default_database(tmp_path):
    assert Settings.load(tmp_path / "absent", {}) == Settings(database=default_database())


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(tmp_path, quote):
    saved = f"KAMON_DATABASE={quote}C:\\new\\tables.db{quote}"
    assert load(tmp_path, saved).database == Path("C:\\new\\tables.db")


def test_a_mangled_token_is_refused_without_being_shown(tmp_path):
    with pytest.raises(CannotRun, match="Copy the token again") as refusal:
        load(tmp_path, "DISCORD_TOKEN=abc def")
    assert "abc" not in str(refusal.value)


def test_settings_do_not_print_the_token():
    assert "hush" not in repr(Settings(token="hush"))


def test_compose_passes_on_every_setting_but_the_database():
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    for name in {field.name for field in fields(Settings)} - {"database", "token"}:
        variable = f"KAMON_{name.upper()}"
        assert f"{variable}: ${{{variable}:-}}" in compose


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("folder", ["Jürgen", "José Müller", "Spiele für später"])
def test_a_path_keeps_its_accents(tmp_path, encoding, folder):
    saved = f"{LINE}\r\nKAMON_DATABASE=/home/{folder}/kamon.db\r\n".encode(encoding)
    assert load(tmp_path, saved).database == Path("/home", folder, "kamon.db")


@pytest.mark.parametrize(
    ("saved", "cure"),
    [(b"#" * 1_000_001, "Keep only Kamon's settings"), (b"\x81\x8d\xff" * 9, "Save it as UTF-8")],
    ids=["huge", "binary"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cure(tmp_path, saved, cure):
    with pytest.raises(CannotRun, match=cure):
        load(tmp_path, saved)
