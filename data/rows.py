"""Between records and rows. A record's fields, nested ones too, are its table's columns."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any

import msgspec

from data.records import (
    Blocked,
    Delivery,
    Ending,
    Leaver,
    Leaving,
    Move,
    Mover,
    Outcome,
    Pace,
    Ping,
    Pings,
    Posted,
    Seat,
    Status,
    Stint,
    TableRecord,
    TurnClock,
)


@cache
def names_of(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


SEAT_COLUMNS = names_of(Seat)

_NESTED = {"clock": TurnClock, "delivery": Delivery}
_APART = "seats", "moves", "result", *_NESTED
_OWN = tuple(name for name in names_of(TableRecord) if name not in _APART)


def _json(kind: Any) -> Callable[[str], Any]:
    return msgspec.json.Decoder(kind).decode


_READERS: Mapping[str, Callable[[Any], Any]] = {
    "options": json.loads,
    "status": Status,
    "ending": Ending,
    "blocked": Blocked,
    "standing_in": Mover,
    "pings": Pings,
    "vacations": _json(tuple[tuple[float, float], ...]),
    "leavers": _json(tuple[Leaver, ...]),
    "leaving": Leaving,
    **dict.fromkeys(("pace", "agreed_pace"), Pace),
    **dict.fromkeys(("covered", "reminded", "extended", "editable"), bool),
    **dict.fromkeys(("asked", "text_display", "confirms", "rewound"), bool),
    **dict.fromkeys(("invitations", "invitation_only", "host_called", "threads", "short"), bool),
    "guest_names": _json(tuple[tuple[int, str], ...]),
    "stints": _json(tuple[Stint, ...]),
    **dict.fromkeys(
        ("invited", "impatient", "pressed", "erased", "unanswered", "removed", "channels"),
        _json(tuple[int, ...]),
    ),
    **dict.fromkeys(("mentioned", "owed", "held"), _json(tuple[Ping, ...])),
    **dict.fromkeys(("short_pings", "spent"), _json(tuple[Posted, ...])),
}


def values_of(record: object, columns: Sequence[str]) -> list[Any]:
    return [_stored(getattr(record, column)) for column in columns]


def changed_columns(table: TableRecord, before: TableRecord | None) -> dict[str, Any]:
    """Of the table's own row: all of them, if it is new."""
    old = dict(_columns(before)) if before else {}
    return {
        column: _stored(value)
        for column, value in _columns(table)
        if column not in old or old[column] != value
    }


def _columns(table: TableRecord) -> Iterator[tuple[str, Any]]:
    for name in _OWN:
        yield name, getattr(table, name)
    for part in _NESTED:
        yield from vars(getattr(table, part)).items()


def _stored(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, Mapping | tuple) else value


def _as_json(name: str, columns: Sequence[str]) -> str:
    return (
        "(SELECT json_group_array(json_array(number, "
        f"{', '.join(columns)})) FROM {name} WHERE table_id = id) AS {name}"
    )


# One row for the whole table, since each query costs a trip to the database's thread.
SELECT_TABLE = (
    f"SELECT *, {_as_json('seats', SEAT_COLUMNS)}, "
    f"{_as_json('moves', Move._fields)}, {_as_json('outcomes', Outcome._fields)} "
    "FROM tables WHERE id = ?"
)


def read_table(row: sqlite3.Row) -> TableRecord:
    moves = sorted(json.loads(row["moves"]))
    return TableRecord(
        **read_fields(row, _OWN),
        clock=TurnClock(**read_fields(row, names_of(TurnClock))),
        delivery=Delivery(**read_fields(row, names_of(Delivery))),
        seats=tuple(Seat(**seat) for seat in _listed(row["seats"], SEAT_COLUMNS)),
        result=tuple(Outcome(**each) for each in _listed(row["outcomes"], Outcome._fields)),
        moves=tuple(
            Move(seat, notation, Mover(mover), bool(ends), chosen_at, plan)
            for _, seat, notation, mover, ends, chosen_at, plan in moves
        ),
    )


def _listed(rows: str, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
    for _, *values in sorted(json.loads(rows)):
        yield read_fields(dict(zip(columns, values, strict=True)), columns)


def read_fields(row: sqlite3.Row | Mapping[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    return {column: _read(row, column) for column in columns}


def _read(row: sqlite3.Row | Mapping[str, Any], column: str) -> Any:
    value = row[column]
    return _READERS[column](value) if column in _READERS and value is not None else value


def placeholders(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"


def insert_into(table: str, columns: Sequence[str], verb: str = "INSERT") -> str:
    return f"{verb} INTO {table} ({', '.join(columns)}) VALUES {placeholders(columns)}"
