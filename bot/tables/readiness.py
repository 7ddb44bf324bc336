"""A lobby that waits for nobody calls its host, and then starts by itself."""

from dataclasses import replace

from bot.tables import lobby
from bot.tables.clock import Conditions
from bot.tables.hours import MINUTE, after
from bot.tables.table import Table
from data.records import Pace, Status

START_AFTER = 10 * MINUTE


def is_ready(table: Table) -> bool:
    if table.status is not Status.LOBBY or lobby.yet_to_agree(table):
        return False
    if lobby.expected_guests(table):  # who may take a computer's seat
        return not (lobby.empty_seats(table) or table.computers)
    enough = len(table.seats) in table.game.player_counts
    return enough and (bool(table.invited) or not lobby.empty_seats(table))


def starts_at(table: Table, conditions: Conditions | None = None) -> float | None:
    """Return when a ready lobby starts by itself. A live one or an unposted one never does."""
    if table.ready_since is None or table.pace is Pace.LIVE or table.blocked:
        return None
    return after(table.ready_since, START_AFTER, conditions.outages if conditions else ())


def updated(before: Table, table: Table, conditions: Conditions) -> Table:
    if not is_ready(table):
        return table if table.ready_since is None else replace(table, ready_since=None)
    if table.ready_since is None:
        called = table.host_called or len(table.people) > 1
        return replace(table, ready_since=conditions.now, host_called=called)
    if table.pace is not before.pace or table.ready_since > conditions.now:
        return replace(table, ready_since=conditions.now)
    at = starts_at(table, conditions)
    return lobby.dealt(table) if at and conditions.passed(at) else table


def with_start_due(table: Table, conditions: Conditions) -> Table:
    at = starts_at(table, conditions)
    return table.due_by(at) if at and table.status is Status.LOBBY else table
