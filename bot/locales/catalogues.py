"""Reading, updating and checking the catalogues."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.messages.language import DOMAIN, LOCALES

_FIELD = re.compile(r"\{[^{}]*\}|[{}]")
_MARKUP = re.compile(r"\*\*|`/[a-z{]+|\]\(|^-# |^#+ |^- ", re.MULTILINE)


def path_of(code: str) -> Path:
    return LOCALES / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def translated() -> list[str]:
    return sorted(path.parents[1].name for path in LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.po"))


def read(code: str) -> Catalog:
    """Read a language's catalogue, or return an empty one if it is new."""
    if not path_of(code).exists():
        return Catalog(code, header_comment="# Kamon", project="Kamon", fuzzy=False)
    with path_of(code).open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def write(code: str, catalogue: Catalog) -> None:
    path_of(code).parent.mkdir(parents=True, exist_ok=True)
    with path_of(code).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    wanted, had = ({(m.context, m.id): m for m in each if m.id} for each in (template, catalogue))
    for key, message in (wanted | had).items():
        if fault := _fault(message) if key in wanted else "is no longer in the code":
            yield f"{key[1]!r} {fault}"


def _fault(message: Message) -> str | None:
    source, forms = _forms(message.id)[-1], _forms(message.string or "")
    if not all(forms):
        return "is not translated"
    if message.fuzzy:
        return "has changed since it was translated"
    optional = {"{n}"} if message.pluralizable else set()  # "a card" needs no figure
    for form in forms:
        if (set(_FIELD.findall(form)) ^ set(_FIELD.findall(source))) - optional:
            return f"has other fields than {form!r}"
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(source)):
            return f"has other markup or commands than {form!r}"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
