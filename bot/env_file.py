"""Reading `.env`. No message repeats a line, which may hold the token."""

from collections.abc import Iterator, Mapping
from io import StringIO
from json import detect_encoding
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream
from dotenv.variables import parse_variables

from bot.errors import CannotRun

# Whatever may cling to a pasted value: spaces, quotes of all kinds, invisible characters.
CLUTTER = (
    " \t\r\n\"'`“”„‘’«»<>\x16\u00a0\ufeff"
    "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
)


class Entry(NamedTuple):
    name: str  # empty for a comment, and for a line that cannot be parsed
    value: str
    place: str
    text: str = ""  # as it is written in the file


def read(path: Path, environ: Mapping[str, str]) -> Iterator[Entry]:
    """Yield the file's entries. A value is left as it is if it has a `${NAME}` that is not set."""
    try:
        if path.is_dir():
            raise CannotRun(f"{path.resolve()} is a folder, and must be a file. Move it away.")
        raw = path.read_bytes() if path.exists() or path.is_symlink() else b""
        whole, known = raw.decode(detect_encoding(raw), "surrogateescape"), dict(environ)
    except OSError as error:
        raise CannotRun(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    except UnicodeError:
        raise CannotRun(f"{path.resolve()} mixes encodings. Save it as UTF-8.") from None
    # Backslashes are hidden from dotenv, which would read the "\n" of "C:\new" as a line break.
    for key, given, original, _ in parse_stream(StringIO(whole.replace("\\", "\uffff"), None)):
        text = original.string.replace("\uffff", "\\")
        line = original.line + text.removesuffix(text.lstrip()).count("\n")
        name = key.strip(CLUTTER) if key and given is not None else ""
        value = (given or "").replace("\uffff", "\\").strip(CLUTTER)
        parts = [part.resolve(known) for part in parse_variables(value)]
        known[name] = value = "".join(parts) if all(parts) or ":-}" in value else value
        yield Entry(name.upper(), value, f"line {line} of {path.resolve()}", text)
