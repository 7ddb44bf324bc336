"""What an operator can set, and reading it from the environment and `.env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Any, Self

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import CannotRun

# Whatever may cling to a pasted value: spaces, quotes of all kinds, invisible characters.
_CLUTTER = " \t\r\n\"'`“”„‘’«»<>\u00a0\u200b\ufeff"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # as Windows may save it
_LARGEST_FILE = 1_000_000
_NUMBERS = (
    "shards",
    "tables_per_person",
    "tables_per_server",
    "clicks_per_second",
    "calls_per_second",
)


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
    calls_per_second: int = 48  # of Discord's 50

    @classmethod
    def load(cls, env_file: Path = Path(".env"), environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings. The environment wins over the file, and an empty value is unset."""
        saved = _read_env_file(env_file)

        def value(name: str) -> str:
            return environ.get(name, "").strip(_CLUTTER) or saved.get(name, "").strip(_CLUTTER)

        database = value("KAMON_DATABASE")
        numbers: dict[str, Any] = {
            name: _count(variable, text)
            for name in _NUMBERS
            if (text := value(variable := f"KAMON_{name.upper()}"))
        }
        return cls(
            **numbers,
            database=Path(database).expanduser() if database else default_database(),
            token=_clean_token(value("DISCORD_TOKEN")),
        )


def _count(variable: str, text: str) -> int:
    if (variable, text.lower()) == ("KAMON_SHARDS", "auto"):
        return 0
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise CannotRun(f"{variable} must be a whole number above 0, in digits only.")
    return int(text)


def _clean_token(pasted: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", pasted).strip(_CLUTTER)
    if not re.fullmatch(r"[!-~]*", token):
        raise CannotRun(
            "DISCORD_TOKEN has a space or an unusual character in it, which no token has. "
            "Copy the token again, on one line."
        )
    return token or None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise CannotRun(
            f"Cannot read {path.resolve()}: {error.strerror}. Check its permissions."
        ) from None
    if len(raw) > _LARGEST_FILE:
        raise CannotRun(f"{path.resolve()} is over 1 MB. Keep only Kamon's settings in it.")
    text = from_bytes(raw, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise CannotRun(f"{path.resolve()} is not text that Kamon can read. Save it as UTF-8.")
    return str(text).replace("\0", "")  # PowerShell's `>>` appends UTF-16 to a UTF-8 file


def _read_env_file(path: Path) -> dict[str, str]:
    text = read_text(path) if path.is_file() else ""
    # Between double quotes dotenv would read the "\n" of "C:\new" as a line break.
    text = re.sub(r'"[^"\n]*"', lambda quoted: re.sub(r"\\+", _doubled, quoted[0]), text)
    values = dotenv_values(stream=StringIO(text, newline=None))
    return {name.strip(_CLUTTER).upper(): value for name, value in values.items() if value}


def _doubled(backslashes: re.Match[str]) -> str:
    return backslashes[0] * 2
