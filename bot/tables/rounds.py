"""Pings for those whom a deal or a lead has given something to decide, or has left out."""

from bot.tables import notifications
from bot.tables.clock import Conditions
from bot.tables.table import Table
from data.records import Pace, Ping, Pings, Reason, Status


def announced(before: Table, table: Table, conditions: Conditions) -> Table:
    """A deal pings them all, and a lead only those who have decided ahead at this table."""
    if table.status is not Status.PLAYING:
        return table
    if before.status is Status.PLAYING and table.round_start != before.round_start:
        out = {*before.people_in_play} - {*table.people_in_play, table.last_clicker}
        table = table.with_pings(Reason.OUT, [person for person in table.people if person in out])
    if table.pace is Pace.LIVE:
        return table
    dealt = before.status is Status.LOBBY or table.round_start != before.round_start
    if not (dealt or _led(before, table)):
        return table
    if dealt:
        table = notifications.cancelled(table, [Ping(p, Reason.ROUND) for p in table.people])
    view = table.view(None)
    people = [
        person
        for person, seat in table.people_in_play.items()
        if view.has_to_decide(seat)
        and (dealt or table.seats[seat].planned_at is not None)
        and not (table.absent(seat) or table.seats[seat].plan or person == table.last_clicker)
        and conditions.preferences[person].pings is not Pings.OFF
    ]
    return notifications.renewed(table, Reason.ROUND, people)


def _led(before: Table, table: Table) -> bool:
    return len(table.moves) > len(before.moves) and table.view(None).leads > before.view(None).leads
