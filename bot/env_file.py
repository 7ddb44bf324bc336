"""Reading and changing `.env`. No message repeats a line, which may hold the token."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from charset_normalizer import from_path
from dotenv.parser import parse_stream
from dotenv.variables import Variable, parse_variables

from bot.errors import CannotRun

# Whatever may cling to a pasted value: spaces, quotes of all kinds, invisible characters.
CLUTTER = " \t\r\n\"'`“”„‘’«»<>\u00a0\u200b\u202a\u202c\ufeff"
DATABASE_FILE = re.compile(r"\.(db|sqlite3?)$", re.IGNORECASE)

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # as Windows may save it
_LARGEST_FILE = 1_000_000
_OURS = re.compile(r"KAMON[_ -]\w+|DISCORD_TOKEN", re.IGNORECASE)
_ASSIGNED = re.compile(rf"({_OURS.pattern})\s*=", re.IGNORECASE)
_COMMENT = re.compile(r"$|#|;|//|rem ", re.IGNORECASE)


class Given(NamedTuple):
    """A setting's value, and where it was found."""

    value: str
    place: str
    unquoted: str = ""  # all that follows the =, unless that is in quotes


def lines_of(path: Path) -> list[str]:
    try:
        if not (path.is_file() or path.is_symlink()):
            return []
        if path.stat().st_size > _LARGEST_FILE:
            raise CannotRun(f"{path.resolve()} is over 1 MB. Keep only Kamon's settings in it.")
        text = from_path(path, cp_isolation=_ENCODINGS).best()
    except OSError as error:
        raise CannotRun(
            f"Cannot read {path.absolute()}: {error.strerror}. Check its permissions."
        ) from None
    if text is None:
        raise CannotRun(f"{path.resolve()} is not text that Kamon can read. Save it as UTF-8.")
    lines = str(text).splitlines()
    for number, line in enumerate(lines, 1):
        if "\0" in line:  # PowerShell's `>>` appends UTF-16 to any file
            raise CannotRun(
                f"From line {number} on, {path.resolve()} is in another encoding. Type that anew."
            )
    return lines


def read(path: Path, environ: Mapping[str, str]) -> dict[str, list[Given]]:
    """Return each variable's values in order, with every `${NAME}` that is set filled in."""
    found: dict[str, list[Given]] = {}
    known = dict(environ)
    for number, line in enumerate(lines_of(path), 1):
        if _COMMENT.match(line.lstrip(CLUTTER)):
            continue
        # Between double quotes dotenv would read the "\n" of "C:\new" as a line break.
        escaped = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), line)
        binding, place = next(parse_stream(StringIO(escaped))), f"line {number} of {path.resolve()}"
        if binding.value is None or _ASSIGNED.search(binding.value):
            if _OURS.search(line) or DATABASE_FILE.search(line.strip(CLUTTER)):
                raise _not_understood(place)
            continue
        name = (binding.key or "").strip(CLUTTER)
        known[name] = value = _filled_in(binding.value.strip(CLUTTER), known)
        rest = line.partition("=")[2].strip()
        if value:
            given = Given(value, place, "" if rest.startswith(("'", '"')) else rest)
            found.setdefault(name.upper(), []).append(given)
    return found


def _filled_in(value: str, known: Mapping[str, str]) -> str:
    """Leave a value as it is if it has a variable that is not set, so that it can be refused."""
    parts = list(parse_variables(value))
    unset = (isinstance(p, Variable) and p.default is None and not p.resolve(known) for p in parts)
    return value if any(unset) else "".join(part.resolve(known) for part in parts)


def _not_understood(place: str) -> CannotRun:
    return CannotRun(
        f"Cannot understand {place}. Give each setting a line of its own, as NAME=value, "
        "and close any quotes."
    )


def lines_without(path: Path, name: str) -> list[str]:
    """Return the lines that do not set this variable. None that sets another is left out."""
    own, kept = re.compile(rf"[^#=]*\b{name}\b", re.IGNORECASE), []
    for number, line in enumerate(lines_of(path), 1):
        if not own.match(line):
            kept.append(line)
        elif _ASSIGNED.search(line.partition("=")[2]):
            raise _not_understood(f"line {number} of {path.resolve()}")
    return kept


def save(path: Path, name: str, value: str) -> None:
    """Set one variable and keep all other lines, in a file that only its owner can read."""
    kept, path = lines_without(path, name), path.resolve()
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
