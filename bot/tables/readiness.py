"""A lobby's clock. It starts by itself, unless it is lonely, live or cannot be posted."""

from dataclasses import replace
from heapq import merge

from bot.tables import clock, lobby
from bot.tables.clock import Conditions
from bot.tables.hours import DAY, HOUR, MINUTE, after, quiet_spans
from bot.tables.table import Table
from data.records import Pace, Status

START_AFTER = 10 * MINUTE
_WARNING = 2 * HOUR
_LASTS = {Pace.LIVE: DAY, Pace.DAY: DAY, Pace.SLOW: 7 * DAY}


def is_ready(table: Table) -> bool:
    """True if the lobby waits for nobody."""
    if lobby.yet_to_agree(table):
        return False
    if lobby.expected_guests(table):  # who may take a computer's seat
        return not (lobby.empty_seats(table) or table.computers)
    unattended = lobby.is_automatic(table, table.people[0])  # so nobody would press Start
    all_have_come = len(table.people) > 1 and (table.invited or unattended)
    return not lobby.empty_seats(table) or bool(all_have_come and not lobby.lacking(table))


def updated(before: Table, table: Table, conditions: Conditions) -> Table:
    """Do all that has fallen due in a lobby. Its clock's deadline is when it starts by itself."""
    if table.status is not Status.LOBBY:
        return table
    now, pace = conditions.now, lobby.agreed_pace(table)
    if table.opened_at > now or _LASTS[pace] < _LASTS[lobby.agreed_pace(before)]:
        table = replace(table, opened_at=now)
    warn_at, last_call, time_up = (
        after(table.opened_at, _LASTS[pace] - ahead, conditions.outages)
        for ahead in (_WARNING, START_AFTER, 0)
    )
    may_start = pace is not Pace.LIVE and not table.blocked
    will_start = may_start and len(table.people) > 1
    if is_ready(table) or (will_start and conditions.passed(last_call)):
        table = _counting_down(before, table, now)
        if may_start:
            return _starting(table, conditions)
    else:
        table = replace(table, ready_since=None)
    table = table.with_clock(deadline=time_up if will_start else None)
    if not conditions.passed(warn_at):
        return replace(table, due_at=warn_at)
    table = table.with_clock(reminded=True)
    if will_start:
        return replace(table, due_at=last_call)
    asleep = quiet_spans(conditions.preferences[table.people[0]], warn_at)
    pauses = merge(asleep, conditions.outages)  # so that the host has time to answer the warning
    return clock.expiring(table, after(warn_at, _WARNING, pauses), conditions)


def _counting_down(before: Table, table: Table, now: float) -> Table:
    since = table.ready_since if table.pace is before.pace else None
    called = table.host_called or (is_ready(table) and len(table.people) > 1)
    return replace(table, ready_since=min(since or now, now), host_called=called)


def _starting(table: Table, conditions: Conditions) -> Table:
    assert table.ready_since is not None
    at = after(table.ready_since, START_AFTER, conditions.outages)
    if conditions.passed(at):
        return lobby.dealt(lobby.filled(replace(table, pace=lobby.agreed_pace(table))))
    return replace(table, due_at=at).with_clock(deadline=at)
