"""When a table's message falls behind, and whom it pings."""

from dataclasses import replace

from bot.tables.table import Table
from data.records import Status


def followed_up(before: Table, table: Table) -> Table:
    if table == before:
        return before
    just_finished = table.status is Status.FINISHED and before.status is not Status.FINISHED
    if just_finished and to_ping(table):
        table = replace(table, calls=table.calls + 1)
    # An edit that changed nothing would still give away that somebody has made a plan.
    if _in_public(table) == _in_public(before):
        return table
    return replace(table, revision=before.revision + 1)


def to_ping(table: Table) -> list[int]:
    """Whom a new post of the table should ping."""
    match table.status:
        case Status.LOBBY if table.held:
            concerned = [person for person in table.held if person not in table.people]
        case Status.LOBBY:
            concerned = [*table.people, *table.invited]
        case Status.FINISHED:
            concerned = [*table.held] or table.people
        case _:
            concerned = [table.waiting_for] if table.waiting_for and not table.ping_at else []
    return [person for person in dict.fromkeys(concerned) if person != table.attending]


def interrupted(table: Table) -> Table:
    """After a crash, whoever had just clicked may have gone, and is pinged like anyone else."""
    missed_a_ping = table.behind and table.awaited is not None and table.attending == table.awaited
    return replace(
        table, attending=None, ping_at=table.turn_began_at if missed_a_ping else table.ping_at
    )


def _in_public(table: Table) -> Table:
    seats = tuple(replace(seat, plan="", dropped="") for seat in table.seats)
    return replace(
        table,
        seats=seats,
        attending=None,
        due_at=None,
        remind_at=None,
        ping_at=None,
        held=(),
        held_until=None,
    )
