"""What becomes of an open table when the database is restored from a backup."""

from dataclasses import replace
from enum import Enum, auto

from data.records import Delivery, Posted, Status, TableRecord, TurnClock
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
    table = posted_anew(table, later or table)
    if table.status is Status.LOBBY:
        return replace(table, seed=new_seed)  # the old one may have been dealt
    seats = (
        replace(seat, plan="", dropped=_PLAN_DROPPED.stored()) if seat.plan else seat
        for seat in table.seats
    )
    return replace(table, rewound=True, seats=tuple(seats))


def posted_anew(table: TableRecord, latest: TableRecord) -> TableRecord:
    """Have a table replace the last messages that are known of, and tell its player again."""
    shown = latest.delivery
    pings = (Posted(post.channel_id, post.message_id) for post in shown.short_pings)
    return replace(
        table,
        channel_id=latest.channel_id,
        parent_id=latest.parent_id,
        clock=TurnClock(),
        last_clicker=None,
        due_at=table.opened_at,
        delivery=Delivery(
            revision=table.delivery.revision + 1,
            message_id=shown.message_id,
            message_channel_id=shown.message_channel_id,
            editable=False,
            pending=table.delivery.pending,
            deferred=table.delivery.deferred,
            adverts=shown.adverts,
            obsolete=(*shown.obsolete, *pings),
        ),
    )


def _known(table: TableRecord) -> tuple[object, ...]:
    """Return all that decides who has seen which cards."""
    seats = [(seat.person, seat.committed) for seat in table.seats]
    return table.seed, table.moves, seats, table.leavers, table.rewound
