"""A finished game as a JSON file, and checking one. `docs/records.md` has the format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from reprlib import repr as brief
from typing import Any, Self

from engines.catalog import edition
from engines.contract import IllegalMove, MalformedMove, Options

VERSION = 1
LARGEST_FILE = 1_000_000
_DEEPEST = 12


class BadRecord(ValueError):
    """The message names the first fault."""


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


@dataclass(frozen=True)
class Record:
    game: str
    rules_version: int
    players: int
    options: Options
    seed: bytes
    moves: tuple[str, ...]
    places: tuple[int, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "game": self.game,
            "rules_version": self.rules_version,
            "players": self.players,
            "options": self.options,
            "seed": self.seed.hex(),
            "seed_sha256": seed_hash(self.seed),
            "moves": self.moves,
            "result": {"places": self.places},
        }

    @classmethod
    def read(cls, raw: bytes) -> Self:
        """Checks the file's shape and its seed's hash."""
        fields = _parsed(raw)
        if (version := _field(fields, "version", int)) != VERSION:
            raise BadRecord(
                f"it is of version {brief(version)}, and this release reads version {VERSION}"
            )
        text = _field(fields, "seed", str)
        if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
            raise BadRecord('"seed" must be 64 hexadecimal digits')
        if seed_hash(seed := bytes.fromhex(text)) != _field(fields, "seed_sha256", str).lower():
            raise BadRecord('"seed_sha256" is not the hash of "seed"')
        return cls(
            _field(fields, "game", str),
            _field(fields, "rules_version", int),
            _field(fields, "players", int),
            _field(fields, "options", dict),
            seed,
            _list(fields, "moves", str),
            _list(_field(fields, "result", dict), "places", int),
        )

    def replay(self) -> Iterator[tuple[int, str]]:
        """Each move with its seat, up to the first that does not fit. Then checks the result."""
        try:
            game = edition(self.game, self.rules_version)
            state = game.start(self.players, self.seed, **game.full_options(self.options))
        except (LookupError, ValueError) as error:
            raise BadRecord(str(error)[:300]) from None
        for number, notation in enumerate(self.moves, 1):
            seat = state.to_move
            try:
                state = state.play(game.parse_move(notation))
            except MalformedMove:
                raise BadRecord(
                    f"move {number}, {brief(notation)}, is not a move in this game"
                ) from None
            except IllegalMove as reason:
                raise BadRecord(f"move {number}, {notation!r}, is illegal. {reason}") from None
            assert seat is not None
            yield seat, notation
        if state.to_move is not None:
            raise BadRecord(f"the game is not over after its {len(self.moves)} moves")
        if state.places != self.places:
            raise BadRecord(
                f"the moves give the places {list(state.places)}, not {brief(list(self.places))}"
            )


def _parsed(raw: bytes) -> dict[str, Any]:
    if len(raw) > LARGEST_FILE:
        raise BadRecord("it is over 1 MB, which no record is")
    try:
        # Given bytes, json tells UTF-8 from UTF-16 by itself, with or without a mark.
        fields = json.loads(raw, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise BadRecord("it is nested too deeply") from None
    except ValueError as error:
        raise BadRecord(f"it is not valid JSON: {error}") from None
    level = [fields]
    for _ in range(_DEEPEST):
        nests = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        level = [inner for nest in nests for inner in nest]
    if level:
        raise BadRecord("it is nested too deeply")
    if not isinstance(fields, dict):
        raise BadRecord("it is not a JSON object")
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"{brief(name)} is given twice")
        fields[name] = value
    return fields


_KINDS = {int: "whole number", str: "string", dict: "JSON object", list: "list"}


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise BadRecord(f'"{name}" is missing')
    if type(fields[name]) is not kind:
        raise BadRecord(f'"{name}" must be a {_KINDS[kind]}')
    return fields[name]


def _list(fields: dict[str, Any], name: str, kind: type) -> tuple[Any, ...]:
    items = tuple(_field(fields, name, list))
    for number, item in enumerate(items, 1):
        if type(item) is not kind:
            raise BadRecord(f'item {number} of "{name}" must be a {_KINDS[kind]}')
    return items
