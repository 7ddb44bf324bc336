"""A finished game as a JSON file, and checking one. `docs/records.md` has the format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from reprlib import repr as brief
from typing import Any, Self, TypeVar

import msgspec

from engines.catalog import edition
from engines.contract import IllegalMove, MalformedMove, Options
from engines.replay import positions

VERSION = 1
LARGEST_FILE = 1_000_000
_DEEPEST = 12
_KINDS = {"int": "whole number", "str": "string", "object": "JSON object", "array": "list"}

T = TypeVar("T")


class BadRecord(ValueError):
    """The message names the first fault."""


class _Versioned(msgspec.Struct):
    version: int


class _Result(msgspec.Struct):
    places: tuple[int, ...]


class _File(_Versioned):
    game: str
    rules_version: int
    players: int
    options: dict[str, Any]
    seed: str
    seed_sha256: str
    moves: tuple[str, ...]
    result: _Result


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
        parsed = _parsed(raw)
        if (version := _shaped(parsed, _Versioned).version) != VERSION:
            raise BadRecord(
                f"it is of version {brief(version)}, and this release reads version {VERSION}"
            )
        file = _shaped(parsed, _File)
        if not re.fullmatch(r"[0-9a-fA-F]{64}", file.seed):
            raise BadRecord('"seed" must be 64 hexadecimal digits')
        if seed_hash(seed := bytes.fromhex(file.seed)) != file.seed_sha256.lower():
            raise BadRecord('"seed_sha256" is not the hash of "seed"')
        return cls(
            file.game,
            file.rules_version,
            file.players,
            file.options,
            seed,
            file.moves,
            file.result.places,
        )

    def replay(self) -> Iterator[tuple[int, str]]:
        """Each move with its seat, up to the first that does not fit. Then checks the result."""
        try:
            game = edition(self.game, self.rules_version)
            states = positions(game, self.players, self.seed, self.options, self.moves)
            state = next(states)
        except (LookupError, ValueError) as error:
            raise BadRecord(str(error)[:300]) from None
        for number, notation in enumerate(self.moves, 1):
            seat = state.to_move
            try:
                state = next(states)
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
    if re.search("[\ud800-\udfff]", json.dumps(fields, ensure_ascii=False)):
        raise BadRecord("it has a \\u escape that is only half of a character")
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


def _shaped(fields: dict[str, Any], shape: type[T]) -> T:
    """msgspec names Python's types and JSON paths, which a player need not know."""
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        fault = str(error)
    if missing := re.search(r"missing required field `(\w+)`", fault):
        fault = f'"{missing[1]}" is missing'
    elif wrong := re.search(r"Expected `(\w+)`.*\.(\w+)(?:\[(\d+)\])?`", fault):
        kind, name, index = wrong.groups()
        item = f"item {int(index) + 1} of " if index else ""
        fault = f'{item}"{name}" must be a {_KINDS[kind]}'
    raise BadRecord(fault)
