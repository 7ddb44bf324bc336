"""Between records and rows. A record's fields are its table's columns."""

import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from data.records import Blocked, Ending, Move, Mover, Pace, Pings, Seat, Status, TableRecord

TABLE_COLUMNS = tuple(f.name for f in fields(TableRecord) if f.name not in ("seats", "moves"))
SEAT_COLUMNS = tuple(f.name for f in fields(Seat))

_READERS: Mapping[str, Callable[[Any], Any]] = {
    "options": json.loads,
    "status": Status,
    "ending": Ending,
    "blocked": Blocked,
    "pace": Pace,
    "pings": Pings,
    **dict.fromkeys(("resigned", "erased", "reminded", "standing_in"), bool),
    **dict.fromkeys(
        ("invited", "impatient", "held", "former"), lambda text: tuple(json.loads(text))
    ),
}


def values_of(record: object, columns: Sequence[str]) -> list[Any]:
    values = (getattr(record, column) for column in columns)
    return [json.dumps(value) if isinstance(value, Mapping | tuple) else value for value in values]


def _as_json(name: str, columns: Sequence[str]) -> str:
    return (
        "(SELECT json_group_array(json_array(number, "
        f"{', '.join(columns)})) FROM {name} WHERE table_id = id) AS {name}"
    )


# One row for the whole table, since each query costs a trip to the database's thread.
SELECT_TABLE = (
    f"SELECT *, {_as_json('seats', SEAT_COLUMNS)}, "
    f"{_as_json('moves', Move._fields)} FROM tables WHERE id = ?"
)


def read_table(row: sqlite3.Row) -> TableRecord:
    seats = (
        dict(zip(SEAT_COLUMNS, seat[1:], strict=True)) for seat in sorted(json.loads(row["seats"]))
    )
    moves = sorted(json.loads(row["moves"]))
    return TableRecord(
        **read_fields(row, TABLE_COLUMNS),
        seats=tuple(Seat(**read_fields(seat, SEAT_COLUMNS)) for seat in seats),
        moves=tuple(
            Move(seat, notation, Mover(mover), bool(ends))
            for _, seat, notation, mover, ends in moves
        ),
    )


def read_fields(row: sqlite3.Row | Mapping[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    return {
        name: _READERS[name](row[name]) if name in _READERS and row[name] is not None else row[name]
        for name in columns
    }


def insert_into(table: str, columns: Sequence[str], verb: str = "INSERT") -> str:
    return f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
