"""What an operator can set, and reading it from the environment and `.env`."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from bot.env_file import CLUTTER, Entry, read
from bot.errors import CannotRun
from data.backups import BackupFolder

ENV_FILE = Path(".env")
TOKEN, _DATABASE, _BACKUPS = "DISCORD_TOKEN", "KAMON_DATABASE", "KAMON_BACKUPS"

_COMMENT = re.compile(r"#|;|//|rem ", re.IGNORECASE)
_OURS = re.compile(rf"KAMON[_ -]\w+|{TOKEN}|\.(db|sqlite3?)$", re.IGNORECASE)
RUN_TOGETHER = re.compile(rf"(KAMON_\w+|{TOKEN})\s*=", re.IGNORECASE)
_NO_PATH = re.compile(r"\$[\w({]|%\w+%|^(=|:memory:|[A-Za-z][\w+]+:)")  # a variable or a URL
_MAYBE_COMMENT = re.compile(r"""[^=]*=\s*[^\s"'][^#]*(;|\S#|\s#[^\s./]*[./])""")


@dataclass(frozen=True)
class Settings:
    database: Path = field(default_factory=lambda: user_data_path("kamon", False) / "kamon.sqlite3")
    token: str | None = field(default=None, repr=False)
    shards: int | None = None  # 0 lets Discord choose
    tables_per_person: int = 100
    tables_per_server: int = 2000
    clicks_per_second: int = 20
    calls_per_second: int = 50
    backups: Path | None = None  # beside the database, if None

    @property
    def backup_folder(self) -> BackupFolder:
        return BackupFolder(Path(self.database), self.backups and Path(self.backups))

    @classmethod
    def load(cls, env_file: Path = ENV_FILE, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings. The environment wins over the file, and an empty value is unset."""
        return cls.of(read(env_file, environ), environ)

    @classmethod
    def of(cls, file: Iterable[Entry], environ: Mapping[str, str]) -> Self:
        given: dict[str, list[Entry]] = {}
        for entry in filter(_sets_a_value, file):
            given.setdefault(entry.name, []).append(entry)
        for name, text in environ.items():
            if (name.upper().startswith("KAM") or name == TOKEN) and (value := text.strip(CLUTTER)):
                given[name] = [Entry(name, value, f"the environment's {name}")]
        for *_, last in given.values():
            if (meant := _meant_by(last)) and meant not in given:
                raise CannotRun(f"Kamon does not know the name in {last.place}. Is {meant} meant?")
        return cls(**{_FIELDS[name]: _value(*given[name]) for name in given if name in _FIELDS})


_FIELDS = {
    TOKEN if each.name == "token" else f"KAMON_{each.name.upper()}": each.name
    for each in fields(Settings)
}


def _sets_a_value(entry: Entry) -> bool:
    """True unless it is a comment or is empty. Other programs' lines may be of any form."""
    name, value, place, text = entry
    if "\0" in text:  # PowerShell's `>>` appends UTF-16 to any file
        raise CannotRun(f"From {place} on, the file is not in UTF-8. Type that part anew.")
    if _COMMENT.match(text := text.strip(CLUTTER)):
        return False
    if RUN_TOGETHER.search(value) or (not name and (_OURS.search(text) or not text.isascii())):
        raise CannotRun(f"Cannot understand {place}. Write it as NAME=value, and close any quotes.")
    return bool(name and value)


def _meant_by(entry: Entry) -> str | None:
    """Return the setting whose name this is or nearly is. Other programs have variables too."""
    if re.search(r"(?i)KAMON_(DB|DATA)|KAMON.*=.*\.(db|sqlite3?)$", f"{entry.name}={entry.value}"):
        return _DATABASE if entry.name not in _FIELDS else None
    if "KAMON_BACKUP" in entry.name:
        return _BACKUPS
    return next(iter(get_close_matches(entry.name.upper(), _FIELDS, 1, 0.85)), None)


def _value(*given: Entry) -> Any:
    name, value, place, text = given[-1]

    def require(sound: object, otherwise: str) -> None:
        if not sound:
            raise CannotRun(f"{name} in {place} {otherwise}.")

    garbled = text and re.search("[\udc80-\udcff]", value)
    require(not garbled, "has bytes that are not UTF-8. Open the file, and save it as UTF-8")
    if name == TOKEN:
        return clean_token(value)
    if (name, value.lower()) == ("KAMON_SHARDS", "auto"):
        return 0
    if name not in (_DATABASE, _BACKUPS):
        require(re.fullmatch("[1-9][0-9]{0,8}", value), "must be a whole number above 0, in digits")
        return int(value)
    require(given[0].value == value, f"differs from {given[0].place}. Keep one of them")
    require(not _MAYBE_COMMENT.match(text), "has a # or ; that may begin a comment. Use quotes")
    require(not _NO_PATH.search(value), "is no plain path. Write it out, without variables")
    try:
        (path := Path(value).expanduser()).stat()
    except (RuntimeError, OSError, UnicodeError) as error:
        require(
            isinstance(error, FileNotFoundError), f"cannot be followed ({error}). Set {name} anew"
        )
    if name == _BACKUPS:
        require(not path.is_file(), f"is a file. Set {name} to a folder")
    else:
        require(not path.is_dir() and value[-1] not in "/\\", f"is a folder. Set {name} to a file")
    return path


def clean_token(pasted: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", pasted.strip(CLUTTER)).strip(CLUTTER)
    if not re.fullmatch(r"[!-~]*", token):
        raise CannotRun(f"{TOKEN} has a space or an unusual character. Copy the token again.")
    return token or None
