"""What an operator can set, and reading it from the environment and `.env`."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from dotenv.variables import Variable, parse_variables
from platformdirs import user_data_path

from bot.env_file import CLUTTER, Given, read, unknown_name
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
    r"\$[\w(]|%\w+%": "has a variable that Kamon does not fill in. Write the path out",
    r"^(:memory:|[A-Za-z][\w+]+:)": "is not the path of a file",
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
        given = read(env_file, _NAMES) | _from_environment(environ)
        values = {name: each[-1].value for name, each in given.items()}
        numbers: dict[str, Any] = {
            name: _count(variable, given[variable][-1])
            for variable, name in _NUMBERS.items()
            if variable in given
        }
        database = _database(given[_DATABASE], values) if _DATABASE in given else default_database()
        return cls(**numbers, database=database, token=clean_token(values.get(TOKEN, "")))


def _from_environment(environ: Mapping[str, str]) -> dict[str, list[Given]]:
    """Other programs set variables too, so only a near miss of a setting's name is refused."""
    given = {name: value.strip(CLUTTER) for name, value in environ.items() if value.strip(CLUTTER)}
    for name in given.keys() - {*_NAMES}:
        near = get_close_matches(name.upper(), [_DATABASE, *_NUMBERS], 1, 0.85)
        if near or name.upper().startswith(("KAMON_DB", "KAMON_DATA")):
            raise unknown_name(name, f"the environment's {name}", _NAMES)
    return {name: [Given(value, "the environment")] for name, value in given.items()}


def _count(variable: str, given: Given) -> int:
    if (variable, given.value.lower()) == ("KAMON_SHARDS", "auto"):
        return 0
    if not re.fullmatch(r"[1-9][0-9]{0,8}", given.value):
        raise CannotRun(
            f"{variable} in {given.place} must be a whole number above 0, in digits only."
        )
    return int(given.value)


def _database(given: Sequence[Given], variables: Mapping[str, str]) -> Path:
    """Return the file that was named, or refuse whatever might mean another."""
    *earlier, (text, place, commented) = given

    def refusal(why: str) -> CannotRun:
        return CannotRun(f"{_DATABASE} in {place} {why}. Set {_DATABASE} to the one file to use.")

    for other in earlier:
        if other.value != text:
            raise refusal(f"differs from {other.place}")
    parts = list(parse_variables(text))
    if any(isinstance(part, Variable) and not part.resolve(variables) for part in parts):
        raise refusal("has a variable that is not set")
    for pattern, why in _NO_FILE.items():
        if re.search(pattern, text):
            raise refusal(why)
    try:
        path = Path("".join(part.resolve(variables) for part in parts)).expanduser()
        if path.resolve().is_dir():
            raise refusal(f"is the folder {path.resolve()}. Docker makes one of a missing file")
    except (RuntimeError, OSError) as error:
        raise refusal(f"cannot be followed: {str(error).rstrip('.')}") from None
    if commented and not path.suffix:
        raise refusal("is cut short by a #. Put the path in quotes")
    return path


def clean_token(pasted: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", pasted.strip(CLUTTER)).strip(CLUTTER)
    if not re.fullmatch(r"[!-~]*", token):
        raise CannotRun(
            "DISCORD_TOKEN has a space or an unusual character in it, which no token has. "
            "Copy the token again, on one line."
        )
    return token or None
