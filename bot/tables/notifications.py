"""When a table's message falls behind, and whom it pings."""

from dataclasses import replace

from bot.tables.table import Table
from data.records import Status


def followed_up(before: Table, table: Table) -> Table:
    if table == before:
        return before
    just_finished = table.status is Status.FINISHED and before.status is not Status.FINISHED
    if just_finished and to_ping(table):
        table = table.with_ping()
    # An edit that changed nothing would still give away that somebody has made a plan.
    if _public(table) == _public(before):
        return table
    return table.with_delivery(revision=before.delivery.revision + 1)


def to_ping(table: Table) -> list[int]:
    """Whom a new post of the table should ping."""
    match table.status:
        case Status.LOBBY if table.delivery.held:
            concerned = [person for person in table.delivery.held if person not in table.people]
        case Status.LOBBY:
            concerned = [*table.people, *table.invited]
        case Status.FINISHED:
            concerned = [*table.delivery.held] or table.people
        case _:
            concerned = (
                [table.clock.waiting_for]
                if table.clock.waiting_for and not table.clock.ping_at
                else []
            )
    return [person for person in dict.fromkeys(concerned) if person != table.attending]


def interrupted(table: Table) -> Table:
    """After a crash, whoever had just clicked may have gone, and is pinged like anyone else."""
    if table.delivery.behind and table.awaited is not None and table.attending == table.awaited:
        table = table.with_clock(ping_at=table.clock.turn_began_at)
    return replace(table, attending=None)


def _public(table: Table) -> tuple[object, ...]:
    """All that the public message depends on. Whatever is not listed here is private."""
    clock = table.clock
    return (
        (table.status, table.ending, table.options, table.pace, table.invited),
        [(seat.name, seat.person, seat.resigned, seat.level, seat.missed) for seat in table.seats],
        (len(table.moves), table.standing_in, table.paused_at),
        (clock.deadline, clock.reminded, clock.impatient),
        (table.channel_id, table.delivery.blocked, table.delivery.pings),
    )
