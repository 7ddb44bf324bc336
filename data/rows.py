"""Converting between records and rows. A record's fields, nested ones too, are its table's columns.

A field that holds a tuple or a mapping is stored as JSON.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_origin, get_type_hints

import msgspec

T = TypeVar("T")

_fields = cache(get_type_hints)


@cache
def json_columns(kind: Any) -> frozenset[str]:
    return frozenset(n for n, hint in _fields(kind).items() if get_origin(hint) in (tuple, Mapping))


@cache
def _nested(kind: Any) -> dict[str, Any]:
    return {name: hint for name, hint in _fields(kind).items() if is_dataclass(hint)}


def read(kind: type[T], row: sqlite3.Row) -> T:
    """The record in a row. Raises ValueError if a column does not fit its field."""
    return msgspec.convert(_values(kind, dict(row)), kind, strict=False)


def _values(kind: Any, row: dict[str, Any]) -> dict[str, Any]:
    decoded = {name: json.loads(row[name]) for name in json_columns(kind)}
    return row | decoded | {name: _values(part, row) for name, part in _nested(kind).items()}


def columns_of(record: Any, kind: Any) -> Iterator[tuple[str, Any]]:
    for name in _fields(kind):
        if name in _nested(kind):
            yield from vars(getattr(record, name)).items()
        else:
            yield name, getattr(record, name)


def stored(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, Mapping | tuple) else value


def replace_into(table: str, record: Any, **keys: Any) -> tuple[str, list[Any]]:
    """The statement that writes a record as a row, with these further columns."""
    row = keys | dict(columns_of(record, type(record)))
    sql = f"REPLACE INTO {table} ({', '.join(row)}) VALUES {placeholders(list(row))}"
    return sql, list(map(stored, row.values()))


def placeholders(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"
