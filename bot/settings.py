"""What an operator can set, and reading it from the environment and `.env`."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from bot.env_file import CLUTTER, DATABASE_FILE, Given, read
from bot.errors import CannotRun

ENV_FILE = Path(".env")
TOKEN, _DATABASE = "DISCORD_TOKEN", "KAMON_DATABASE"

_NUMBERS = {
    f"KAMON_{name.upper()}": name
    for name in (
        "shards",
        "tables_per_person",
        "tables_per_server",
        "clicks_per_second",
        "calls_per_second",
    )
}
_NAMES = TOKEN, _DATABASE, *_NUMBERS
_NO_FILE = {
    r"\$[\w({]|%\w+%": "has a variable that Kamon cannot fill in. Write the path out",
    r"^(=|:memory:|[A-Za-z][\w+]+:)": "is not the path of a file",
    r"[/\\]$": "is a folder. Add the name of a file",
}


def default_database() -> Path:
    return user_data_path("kamon", appauthor=False) / "kamon.sqlite3"


@dataclass(frozen=True)
class Settings:
    database: Path = field(default_factory=default_database)
    token: str | None = field(default=None, repr=False)
    shards: int | None = None  # 0 lets Discord choose
    tables_per_person: int = 100
    tables_per_server: int = 2000
    clicks_per_second: int = 20
    calls_per_second: int = 50

    @classmethod
    def load(cls, env_file: Path = ENV_FILE, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings. The environment wins over the file, and an empty value is unset."""
        given = read(env_file, environ)
        for name, text in environ.items():
            if (name.upper().startswith("KAM") or name == TOKEN) and (value := text.strip(CLUTTER)):
                place = "the environment" if name in _NAMES else f"the environment's {name}"
                given[name] = [Given(value, place)]
        for name, (*_, last) in given.items():
            if (meant := _meant_by(name, last.value)) and meant not in given:
                raise CannotRun(f"Kamon does not know the name in {last.place}. Is {meant} meant?")
        numbers: dict[str, Any] = {
            name: _count(variable, given[variable][-1])
            for variable, name in _NUMBERS.items()
            if variable in given
        }
        return cls(
            **numbers,
            database=_database(given[_DATABASE]) if _DATABASE in given else default_database(),
            token=clean_token(given[TOKEN][-1].value) if TOKEN in given else None,
        )


def _meant_by(name: str, value: str) -> str | None:
    """Return the setting whose name this is or nearly is. Other programs have variables too."""
    name = name.upper()
    if re.search("KAMON_(DB|DATA)", name) or ("KAMON" in name and DATABASE_FILE.search(value)):
        return _DATABASE
    return next(iter(get_close_matches(name, _NAMES, 1, 0.85)), None)


def _count(variable: str, given: Given) -> int:
    if (variable, given.value.lower()) == ("KAMON_SHARDS", "auto"):
        return 0
    if not re.fullmatch(r"[1-9][0-9]{0,8}", given.value):
        raise CannotRun(
            f"{variable} in {given.place} must be a whole number above 0, in digits only."
        )
    return int(given.value)


def _database(given: Sequence[Given]) -> Path:
    """Return the file that was named, or refuse whatever might mean another."""
    *earlier, (text, place, unquoted) = given

    def refusal(why: str) -> CannotRun:
        return CannotRun(f"{_DATABASE} in {place} {why}. Set {_DATABASE} to the one file to use.")

    for other in earlier:
        if other.value != text:
            raise refusal(f"differs from {other.place}")
    if unquoted and (re.search("[#;]", text) or re.search(r"\s#[^\s./]*[./]", unquoted)):
        raise refusal("has a # or ; that may begin a comment. Put the path in quotes")
    for pattern, why in _NO_FILE.items():
        if re.search(pattern, text):
            raise refusal(why)
    try:
        path = Path(text).expanduser()
        if path.resolve().is_dir():
            raise refusal(f"is the folder {path.resolve()}. Docker makes one of a missing file")
    except (RuntimeError, OSError) as error:
        raise refusal(f"cannot be followed: {str(error).rstrip('.')}") from None
    return path


def clean_token(pasted: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", pasted.strip(CLUTTER)).strip(CLUTTER)
    if not re.fullmatch(r"[!-~]*", token):
        raise CannotRun(
            "DISCORD_TOKEN has a space or an unusual character in it, which no token has. "
            "Copy the token again, on one line."
        )
    return token or None
