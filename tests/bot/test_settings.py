from dataclasses import fields
from pathlib import Path

import pytest

from bot.errors import CannotRun
from bot.settings import Settings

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
        f'OTHER="unclosed\nnot a setting\n{LINE}\nLAST=x',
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
    assert Settings.load(tmp_path / "absent", {}) == Settings()
    assert (Settings().token, Settings().database.parts[-2:]) == (None, ("kamon", "kamon.sqlite3"))


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\tables.db", r"\\nas\bots\a.db"])
def test_a_windows_path_keeps_its_backslashes(tmp_path, quote, path):
    assert load(tmp_path, f"KAMON_DATABASE={quote}{path}{quote}").database == Path(path)


def test_a_mangled_token_is_refused_without_being_shown(tmp_path):
    with pytest.raises(CannotRun, match="Copy the token again") as refusal:
        load(tmp_path, "DISCORD_TOKEN=abc def")
    assert "abc" not in str(refusal.value)


def test_settings_do_not_print_the_token():
    assert "hush" not in repr(Settings(token="hush"))


def test_compose_passes_on_every_setting_but_the_database():
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    for name in {field.name for field in fields(Settings)} - {"database", "token", "backups"}:
        variable = f"KAMON_{name.upper()}"
        assert f"{variable}: ${{{variable}:-}}" in compose
    assert "- ${KAMON_BACKUPS:-backups}:/backups" in compose


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("folder", ["Jürgen", "José Müller", "田中\u3000太郎"])
def test_a_path_keeps_its_letters(tmp_path, encoding, folder):
    saved = f"{LINE}\r\nKAMON_DATABASE=/home/{folder}/kamon.db\r\n".encode(encoding)
    assert load(tmp_path, saved).database == Path("/home", folder, "kamon.db")


@pytest.mark.parametrize("other", ["\n# für später", " # für später", "\nOWNER=Jürgen"])
def test_bytes_that_are_not_utf_8_do_no_harm_outside_kamons_settings(tmp_path, other):
    saved = "KAMON_DATABASE=/home/Jürgen/kamon.db".encode() + other.encode("cp1252")
    assert load(tmp_path, saved).database == Path("/home/Jürgen/kamon.db")


@pytest.mark.parametrize(
    "form", ["\u202a{}", "\u200e{}", "\u2066{}\u2069", '"\u202a{}\u202c"', '\u202a"{}"']
)
def test_the_invisible_marks_of_a_path_that_windows_has_copied_are_dropped(tmp_path, form):
    saved = f"KAMON_DATABASE={form.format('~/kamon.sqlite3')}"
    assert load(tmp_path, saved).database == Path.home() / "kamon.sqlite3"


@pytest.mark.parametrize(("folder", "encoding"), [("田中", "shift_jis"), ("Jürgen", "cp1252")])
@pytest.mark.parametrize("line", ["KAMON_DATABASE=/home/{}/a.db", "KAMON_DATABASE=${{DATA}}/a.db"])
def test_a_setting_that_is_not_utf_8_is_refused_with_its_line(tmp_path, folder, encoding, line):
    with pytest.raises(CannotRun, match=r"line 2 of .*save it as UTF-8"):
        load(tmp_path, f"DATA=/{folder}\r\n{line.format(folder)}".encode(encoding))


def test_a_folder_is_called_one(tmp_path):
    with pytest.raises(CannotRun, match="is a folder"):
        Settings.load(tmp_path, {})


@pytest.mark.parametrize(
    "line",
    [
        'KAMON_DATABASE="club.db',
        "KAMON_DATABASE: club.db",
        "KAMON_DATABASE club.db",
        "KAMON DATABASE=club.db",
        "KAMON_DATABASE",
        "set KAMON_DATABASE=club.db",
        '$env:KAMON_DATABASE="club.db"',
        "KAMON_DATABSE=club.db",
        "KAMAN_DATABASE=club.db",
        "KAMON_DB=club.db",
        "DISCORD_TOKEN=hushKAMON_DATABASE=club.db",
        "DISCORD_TOKEN: hush",
        "KAMON_DATABASE=club #1.db",
        "KAMON_DATABASE=~nobody-by-that-name/x",
        "KAMON_DATABASE=$HOME/club.db",
        "KAMON_DATABASE=%APPDATA%\\club.db",
        "KAMON_DATABASE=${UNSET}/club.db",
        "KAMON_DATABASE=sqlite:///club.db",
        "KAMON_DATABASE=:memory:",
        "KAMON_DATABASE=data/",
        "KAMON_FILE=club.db",
        "KAMON_DATABASE==club.db",
        "KAMON_DATABASE=club.db ; mine",
        "KAMON_DATABASE=club.db# mine",
        "KAMON_DATABASE=/srv/v1.2 #2/club.db",
        "club.db",
        "KAMON_DATABASE=.",
        f"KAMON_DATABASE={'x' * 300}",
        "KAMON_DATABASE=one.db\nKAMON_DATABASE=two.db",
        "KAMON_SHARDS=many",
        "KAMON_BACKUP_DIR=/mnt",
        "KAMON_BACKUPS=$DISK/kamon",
        'OTHER="unclosed\nKAMON_DATABASE=club.db\nLAST="x"',
    ],
    ids=lambda line: line[:40],
)
def test_a_line_that_might_mean_another_database_is_refused_by_its_number(tmp_path, line):
    with pytest.raises(CannotRun, match="line 3 of") as refusal:
        load(tmp_path, f"# Kamon's settings\n\n{line}\n")
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("saved", "path"),
    [
        ("KAMON_DATABASE=club.db # mine", "club.db"),
        ("KAMON_DATABASE=/srv/club # the database", "/srv/club"),
        ("KAMON_DATA=/${NAME}\nnext=${KAMON_DATA}/k\nKAMON_DATABASE=${next}/a.db", "/club/k/a.db"),
        (f"; Kamon settings\n{LINE}\nDISCORD_TOKEN2=x\nKAMON_VERSION=3\nKAMON_DATABASE=a", "a"),
        ('KAMON_DATABASE="club #1.db"', "club #1.db"),
        ("DATA=/srv\nKAMON_DATABASE=${DATA}/${NAME}.db", "/srv/club.db"),
        ("KAMON_DATABASE=a.db\nKAMON_DATABASE=a.db\nFOLDER=/opt/kamon_bot", "a.db"),
    ],
)
def test_a_database_that_is_named_clearly_is_used(tmp_path, saved, path):
    assert load(tmp_path, saved, NAME="club").database == Path(path)


def test_only_a_near_miss_in_the_environment_is_refused(tmp_path):
    assert load(tmp_path, LINE, KAMON_SERVICE_HOST="10.0.0.1").database == Settings().database
    with pytest.raises(CannotRun, match=r"KAMON_DATABSE\. Is KAMON_DATABASE meant"):
        load(tmp_path, LINE, KAMON_DATABSE="club.db")


@pytest.mark.parametrize(
    "codes", [("utf-8", "utf-16-le"), ("utf-8", "utf-16"), ("utf-16", "utf-8")]
)
@pytest.mark.parametrize("name", ["club.db", "clubs.db"])
def test_a_file_in_two_encodings_is_refused(tmp_path, codes, name):
    saved = f"{LINE}\n".encode(codes[0]) + f"KAMON_DATABASE={name}\r\n".encode(codes[1])
    with pytest.raises(CannotRun, match=r"line 2 of|mixes encodings"):
        load(tmp_path, saved)
