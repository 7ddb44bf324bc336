"""Ways out of a game that has started."""

from dataclasses import replace

from bot.tables.table import Refusal, Table
from data.records import Ending, Status
from engines.seating import with_item


def resign(table: Table, user_id: int) -> Table:
    """A computer takes the seat. Computers alone do not play on."""
    number = table.require_seat(user_id)
    table.require(Status.PLAYING)
    seat = replace(table.seats[number], resigned=True)
    table = replace(table, seats=with_item(table.seats, number, seat))
    return table if table.people else replace(table, status=Status.CLOSED, ending=Ending.DESERTED)


def end(table: Table, *, moderator: bool) -> Table:
    table.require(Status.PLAYING)
    if not moderator:
        raise Refusal(
            "Ending a table takes the Manage Messages permission in its channel. "
            "A player can leave with Resign."
        )
    return replace(table, status=Status.CLOSED, ending=Ending.MODERATED)
