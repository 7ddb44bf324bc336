"""What becomes of an open table when the database is restored from a backup."""

from dataclasses import replace
from enum import Enum, auto

from data.records import Delivery, Posted, Status, TableRecord, TurnClock


class Fate(Enum):
    UNCHANGED = auto()
    LOBBY = auto()
    REWOUND = auto()
    NOT_COMPARED = auto()  # and so taken to be rewound
    ENDED = auto()  # and so it is taken whole from the replaced database


def fate_of(table: TableRecord, later: TableRecord | None) -> Fate:
    """Compare a backup's table with `later`, its version in the replaced database, if known."""
    if later and later.status in (Status.FINISHED, Status.CLOSED):
        return Fate.ENDED
    if table.status is Status.LOBBY:
        return Fate.LOBBY
    if later is None:
        return Fate.NOT_COMPARED
    return Fate.UNCHANGED if _known(later) == _known(table) else Fate.REWOUND


def restored(table: TableRecord, later: TableRecord | None, new_seed: bytes) -> TableRecord:
    """Make a backup's open table ready to be posted anew, and its awaited person told afresh."""
    fate, delivery = fate_of(table, later), _in_the_channel(table.delivery, later)
    table = replace(table, clock=TurnClock(), last_clicker=None, due_at=table.opened_at)
    if later and later.guild_id == table.guild_id:
        table = replace(table, channel_id=later.channel_id, parent_id=later.parent_id)
    return replace(
        table,
        seed=new_seed if fate is Fate.LOBBY else table.seed,  # the old one may have been dealt
        pressed=later.pressed if later and fate is Fate.UNCHANGED else table.pressed,
        rewound=table.rewound or fate in (Fate.REWOUND, Fate.NOT_COMPARED),
        delivery=replace(delivery, editable=False),
    )


def _known(table: TableRecord) -> tuple[object, ...]:
    """Return all that decides who has seen which cards."""
    seats = [(seat.person, seat.committed) for seat in table.seats]
    return table.seed, table.moves, seats, table.leavers, table.rewound


def _in_the_channel(delivery: Delivery, later: TableRecord | None) -> Delivery:
    latest = later.delivery if later else delivery
    pings = (Posted(post.channel_id, post.message_id) for post in latest.short_pings)
    return Delivery(
        revision=delivery.revision + 1,
        message_id=latest.message_id,
        message_channel_id=latest.message_channel_id,
        editable=latest.editable,
        pending=delivery.pending,
        deferred=delivery.deferred,
        adverts=latest.adverts,
        obsolete=(*latest.obsolete, *pings),
    )
