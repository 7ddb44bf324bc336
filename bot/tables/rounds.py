"""One ping for everyone whom a deal or a lead has given something to decide."""

from bot.tables import notifications
from bot.tables.clock import Conditions
from bot.tables.table import Table
from data.records import Pace, Ping, Pings, Reason, Status


def announced(before: Table, table: Table, conditions: Conditions) -> Table:
    if table.status is not Status.PLAYING or table.pace is Pace.LIVE or not _opened(before, table):
        return table
    view = table.view(None)
    people = [
        person
        for person, seat in table.people_in_play.items()
        if view.has_to_decide(seat)
        and not (table.absent(seat) or table.seats[seat].plan or person == table.last_clicker)
        and conditions.preferences[person].pings is not Pings.OFF
    ]
    if set(people) <= {*table.delivery.unanswered, table.awaited}:
        return table
    # Those with an unread ping are mentioned again, as the new post takes the old one's place.
    table = notifications.withdrawn(table, [Ping(person, Reason.ROUND) for person in people])
    unanswered = tuple(dict.fromkeys((*table.delivery.unanswered, *people)))
    return table.with_delivery(unanswered=unanswered).with_pings(Reason.ROUND, people)


def _opened(before: Table, table: Table) -> bool:
    if before.status is Status.LOBBY or table.round_start != before.round_start:
        return True
    return len(table.moves) > len(before.moves) and table.view(None).leads > before.view(None).leads
