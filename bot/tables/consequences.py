"""All that follows at once from a step."""

from bot.tables import blocking, clock, notifications, planning, rounds
from bot.tables.clock import Conditions
from bot.tables.table import Table


def settled(before: Table, table: Table, conditions: Conditions) -> Table:
    """`table` is what a step has made of `before`."""
    table = planning.followed(blocking.retry_if_due(table, conditions.now))
    table = rounds.announced(before, table, conditions)
    table = notifications.scheduled(before, clock.advance_clock(table, conditions), conditions)
    return blocking.with_retry_due(table, conditions.now)
