"""Finding the ordinary reasons for which there is no token. None of them repeats a secret."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import environ
from pathlib import Path

from bot.errors import CannotRun
from bot.settings import Settings, read_text

HOW_TO_GET_ONE = """\
  1. At https://discord.com/developers/applications choose New Application.
  2. On its Bot page choose Reset Token, and copy the token.
  3. In this folder, save a file named .env with the line DISCORD_TOKEN=the-token"""

_CHECKOUT = Path(__file__).parents[1]
_OTHER_NAMES = re.compile(r"(?i)(KAMON_?|DISCORD[_-]?)?(BOT_?)?TOKEN")
_SET = r"(?im)^\W*DISCORD_TOKEN *=[^\w\n]*\w"
_SLIPS = {
    r"^{\\rtf": "{file} is rich text. Save it as plain text.",
    r"^\s*#\s*DISCORD_TOKEN *= *\S": "In {file} its line is a comment. Remove the #.",
    r"^\s*DISCORD_TOKEN\s*=\W*?$": "In {file} it is empty. Put the token after the =.",
    r"^.*DISCORD_TOKEN": "In {file} its line must read DISCORD_TOKEN=the-token.",
    r"^[\w -]*TOK[\w ]*=": "In {file} it has another name. Name it DISCORD_TOKEN.",
    r"^\W*[\w-]+\.[\w-]+\.[\w-]+\W*$": "In {file}, put DISCORD_TOKEN= before the token.",
}


def required_token(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(f"{explanation()}\nOr try Kamon without Discord: kamon demo")
    return settings.token


def explanation() -> str:
    if reason := next(reasons(Path.cwd(), environ), None):
        return f"DISCORD_TOKEN is not set. {reason}"
    return f"DISCORD_TOKEN is not set, in the environment or in .env. To get one:\n{HOW_TO_GET_ONE}"


def reasons(folder: Path, variables: Mapping[str, str]) -> Iterator[str]:
    """Yield the possible reasons for a missing token, the likeliest first."""
    file = folder / ".env"
    if file.is_dir():
        yield f"{file} is a folder. Move it away, and save a file of that name."
    text = _text_of(file)
    for pattern, reason in _SLIPS.items():
        if re.search(pattern, text, re.IGNORECASE | re.MULTILINE):
            yield reason.format(file=file)
    for other in sorted({*folder.glob(".env?*"), *folder.glob("*.env"), *folder.glob("env*")}):
        if other != file and re.search(_SET, _text_of(other)):
            yield f"It is in {other}, which Kamon does not read. Rename that file to .env"
    for place in (*folder.parents, _CHECKOUT):
        if place != folder and re.search(_SET, _text_of(place / ".env")):
            yield f"It is in {place / '.env'}, so start Kamon in that folder, not in {folder}."
    for name, value in variables.items():
        if value and _OTHER_NAMES.fullmatch(name) and name != "DISCORD_TOKEN":
            yield f"The environment has {name}. If that is the bot's token, name it DISCORD_TOKEN."


def _text_of(file: Path) -> str:
    with suppress(CannotRun, OSError):
        if file.is_file():
            return read_text(file)
    return ""
