"""Reading and changing `.env`. No message repeats a line, which may hold the token."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from charset_normalizer import from_path
from dotenv.parser import parse_stream

from bot.errors import CannotRun

# Whatever may cling to a pasted value: spaces, quotes of all kinds, invisible characters.
CLUTTER = " \t\r\n\"'`“”„‘’«»<>\u00a0\u200b\ufeff"

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # as Windows may save it
_LARGEST_FILE = 1_000_000
_OURS = re.compile(r"KAMON[_ -]\w+|DISCORD_TOKEN", re.IGNORECASE)


class Given(NamedTuple):
    """A setting's value, and where it was found."""

    value: str
    place: str
    commented: bool = False  # a # has ended it


def lines_of(path: Path) -> list[str]:
    try:
        if not path.is_file():
            return []
        if path.stat().st_size > _LARGEST_FILE:
            raise CannotRun(f"{path.resolve()} is over 1 MB. Keep only Kamon's settings in it.")
        text = from_path(path, cp_isolation=_ENCODINGS).best()
    except OSError as error:
        raise CannotRun(
            f"Cannot read {path.absolute()}: {error.strerror}. Check its permissions."
        ) from None
    if text is None or "\0" in str(text):
        raise CannotRun(f"{path.resolve()} is not text that Kamon can read. Save it as UTF-8.")
    return str(text).splitlines()


def read(path: Path, names: Collection[str]) -> dict[str, list[Given]]:
    """Return each variable's values in order. A line that is nearly one of `names` is refused."""
    found: dict[str, list[Given]] = {}
    for number, line in enumerate(lines_of(path), 1):
        if not line.strip(CLUTTER) or line.lstrip(CLUTTER).startswith("#"):
            continue
        # Between double quotes dotenv would read the "\n" of "C:\new" as a line break.
        escaped = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), line)
        binding, place = next(parse_stream(StringIO(escaped))), f"line {number} of {path.resolve()}"
        name, value = (binding.key or "").strip(CLUTTER).upper(), binding.value
        if value is None or re.search(rf"({_OURS.pattern})\s*=", value, re.IGNORECASE):
            if _OURS.search(line):
                raise CannotRun(
                    f"Cannot understand {place}. Give each setting a line of its own, as "
                    "NAME=value, and close any quotes."
                )
        elif name not in names and ("KAMON" in name or get_close_matches(name, names, 1, 0.85)):
            raise unknown_name(name, place, names)
        elif value := value.strip(CLUTTER):
            commented = bool(re.match(r"[^=]*=\s*[^\s'\"].*\s#", line))
            found.setdefault(name, []).append(Given(value, place, commented))
    return found


def unknown_name(name: str, place: str, names: Collection[str]) -> CannotRun:
    (nearest,) = get_close_matches(name, names, 1, 0)
    return CannotRun(f"Kamon has no setting of the name in {place}. Is {nearest} meant?")


def save(path: Path, name: str, value: str) -> None:
    """Set one variable and keep all other lines, in a file that only its owner can read."""
    own, path = re.compile(rf"[^#=]*\b{name}\b", re.IGNORECASE), path.resolve()
    kept = [line for line in lines_of(path) if not own.match(line)]
    try:
        handle, draft = mkstemp(dir=path.parent, prefix=".env-")
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in (*kept, f"{name}={value}"))
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise CannotRun(f"Cannot save {path}: {error.strerror}.") from None
