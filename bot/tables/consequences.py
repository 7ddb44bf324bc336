"""All that follows at once from a step."""

from dataclasses import replace

from bot.tables import blocking, clock, notifications, planning, readiness, rounds
from bot.tables.clock import Conditions
from bot.tables.table import Table


def settled(before: Table, table: Table, conditions: Conditions) -> Table:
    """`table` is what a step has made of `before`."""
    table = readiness.followed(before, blocking.retry_if_due(table, conditions.now), conditions)
    table = planning.followed(table)
    table = rounds.announced(before, table, conditions)
    table = notifications.scheduled(before, clock.advance_clock(table, conditions), conditions)
    if before.is_open and not table.is_open:
        table = replace(table, ended_at=conditions.now)
    return blocking.with_retry_due(readiness.with_start_due(table, conditions), conditions.now)
