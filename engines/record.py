"""Writing, reading and checking a finished game as JSON. `docs/records.md` has the format."""

import re
from collections.abc import Iterator
from hashlib import sha256
from json import detect_encoding
from reprlib import repr as brief
from typing import Any, Self, TypeVar

import msgspec

from engines.catalog import edition
from engines.contract import IllegalMove, MalformedMove
from engines.replay import positions

VERSION = 1
LARGEST_FILE = 1_000_000

T = TypeVar("T")


class BadRecord(ValueError):
    """The file is not a game record, or does not replay. The message names the first fault."""


class _Versioned(msgspec.Struct, frozen=True):
    version: int


class Result(msgspec.Struct, frozen=True):
    places: tuple[int, ...]


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Record(_Versioned, frozen=True):
    """A finished game. Its fields are those of the file, in the file's order."""

    game: str
    rules_version: int
    players: int
    options: dict[str, Any]
    seed: str  # The seed is in hexadecimal.
    seed_sha256: str
    moves: tuple[str, ...]
    result: Result

    def as_json(self) -> Any:
        return msgspec.to_builtins(self)

    @classmethod
    def read(cls, raw: bytes) -> Self:
        """Return the record in a file's bytes. Raises BadRecord for a wrong shape or seed hash."""
        if len(raw) > LARGEST_FILE:
            raise BadRecord("it is over 1 MB, which no record is")
        if (version := _decoded(raw, _Versioned).version) != VERSION:
            raise BadRecord(
                f"it is of version {brief(version)}, and this release reads version {VERSION}"
            )
        record = _decoded(raw, cls)
        if not re.fullmatch(r"[0-9a-fA-F]{64}", record.seed):
            raise BadRecord('"seed" must be 64 hexadecimal digits')
        if seed_hash(bytes.fromhex(record.seed)) != record.seed_sha256.lower():
            raise BadRecord('"seed_sha256" is not the hash of "seed"')
        return record

    def replay(self) -> Iterator[tuple[int, str]]:
        """Yield each move's seat and notation. Raises BadRecord at a bad move or a wrong result."""
        try:
            game = edition(self.game, self.rules_version)
            states = positions(
                game, self.players, bytes.fromhex(self.seed), self.options, self.moves
            )
            state = next(states)
        except (LookupError, ValueError, RecursionError) as error:
            raise BadRecord(str(error)[:200]) from None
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
        if (places := list(state.places)) != (stated := list(self.result.places)):
            raise BadRecord(f"the moves give the places {places}, not {brief(stated)}")


def _decoded(raw: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(raw.decode(detect_encoding(raw)), type=shape)
    except msgspec.ValidationError as error:
        raise BadRecord(f"it is not a record. {error}") from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"it is not valid JSON: {error}") from None
