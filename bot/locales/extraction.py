"""Finding every text that players read. Babel's own finder would miss those in f-strings."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog

from bot.gamekit.rules import read_pages
from engines.phrases import Phrase

_ROOT = Path(__file__).parents[2]
_PACKAGES = "bot", "cogs", "engines"
_MARKERS = {"say", "Phrase", "Refusal", "described"}


def template() -> Catalog:
    catalogue = Catalog(project="Kamon")
    for path in sorted(path for name in _PACKAGES for path in (_ROOT / name).rglob("*")):
        for phrase in _phrases_in(path):
            catalogue.add(
                (phrase.english, phrase.plural) if phrase.plural else phrase.english,
                locations=[(path.relative_to(_ROOT).as_posix(), 0)],
                context=phrase.context or None,
            )
    for message in catalogue:
        message.flags.discard("python-format")  # a percent sign is only that
    return catalogue


def _phrases_in(path: Path) -> Iterator[Phrase]:
    if path.name == "rules.md":
        for page in read_pages(path.read_text("utf-8")):
            yield from (page.title, *page.paragraphs)
    elif path.suffix == ".py":
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            yield from _phrases_of(call)


def _phrases_of(call: ast.Call) -> Iterator[Phrase]:
    function, named = ast.unparse(call.func), {each.arg: [each.value] for each in call.keywords}
    if function == "app_commands.command":
        yield from map(Phrase, _literals(named.get("description", [])))
    elif function == "app_commands.describe":
        for option, description in named.items():
            yield Phrase(str(option), context="option")
            yield from map(Phrase, _literals(description))
    elif function.rpartition(".")[2] == "about":
        yield from map(Phrase, _literals(call.args))
    elif function.rpartition(".")[2] in _MARKERS and (forms := _literals(call.args)):
        yield Phrase(*forms, context="".join(_literals(named.get("context", []))))


def _literals(nodes: list[ast.expr]) -> list[str]:
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
