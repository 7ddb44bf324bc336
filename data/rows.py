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


def read_table(
    row: sqlite3.Row, seats: Sequence[sqlite3.Row], moves: Sequence[sqlite3.Row]
) -> TableRecord:
    return TableRecord(
        **read_fields(row, TABLE_COLUMNS),
        seats=tuple(Seat(**read_fields(seat, SEAT_COLUMNS)) for seat in seats),
        moves=tuple(
            Move(move["seat"], move["notation"], Mover(move["mover"]), bool(move["ends_turn"]))
            for move in moves
        ),
    )


def read_fields(row: sqlite3.Row, columns: Sequence[str]) -> dict[str, Any]:
    return {
        name: _READERS[name](row[name]) if name in _READERS and row[name] is not None else row[name]
        for name in columns
    }


def insert_into(table: str, columns: Sequence[str], verb: str = "INSERT") -> str:
    return f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
