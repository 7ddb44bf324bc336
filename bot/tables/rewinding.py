"""What becomes of an open table when the database is restored from a backup."""

from dataclasses import replace
from enum import Enum, auto

from data.records import Status, TableRecord, TurnClock
from engines.phrases import Phrase

_PLAN_DROPPED = Phrase("The game was restored from a backup, so your plan was cancelled.")


class Fate(Enum):
    UNCHANGED = auto()  # and so it is taken from the replaced database, with its latest plans
    LOBBY = auto()
    REWOUND = auto()
    NOT_COMPARED = auto()  # and so taken to be rewound
    ENDED = auto()  # and so it is taken whole from the replaced database


def fate_of(table: TableRecord, later: TableRecord | None) -> Fate:
    """Compare a backup's table with `later`, its version in the replaced database, if known."""
    if later and later.status in (Status.FINISHED, Status.CLOSED):
        return Fate.ENDED
    if table.status is Status.LOBBY:
        return Fate.UNCHANGED if later and later.status is Status.LOBBY else Fate.LOBBY
    if later is None:
        return Fate.NOT_COMPARED
    return Fate.UNCHANGED if _known(later) == _known(table) else Fate.REWOUND


def rewound(table: TableRecord, later: TableRecord | None, new_seed: bytes) -> TableRecord:
    """Make a backup's table safe to go on with, whatever its people have seen or chosen since."""
    table = resumed(table, later or table)
    if table.status is Status.LOBBY:
        return replace(table, seed=new_seed)  # the old one may have been dealt
    seats = (
        replace(seat, plan="", dropped=_PLAN_DROPPED.stored()) if seat.plan else seat
        for seat in table.seats
    )
    return replace(table, rewound=True, seats=tuple(seats))


def resumed(table: TableRecord, latest: TableRecord) -> TableRecord:
    """Put a table where it was last known to be, and have its player told of their turn again."""
    table = replace(table, channel_id=latest.channel_id, parent_id=latest.parent_id, blocked=None)
    return replace(table, clock=TurnClock(), last_clicker=None, due_at=table.opened_at)


def _known(table: TableRecord) -> tuple[object, ...]:
    """Return all that decides who has seen which cards."""
    seats = [(seat.person, seat.committed) for seat in table.seats]
    return table.seed, table.moves, seats, table.leavers, table.rewound
