"""All that follows at once from a step."""

from dataclasses import replace

from bot.tables import clock, planning, readiness, results
from bot.tables.clock import Conditions
from bot.tables.table import Table


def applied(before: Table, table: Table, conditions: Conditions) -> Table:
    """Apply the consequences of a step, which has made `table` of `before`."""
    table = readiness.updated(before, table, conditions)
    table = planning.with_plans_played(table)
    table = clock.advance_clock(table, conditions)
    if table.terms.private:  # its player is told in the answer to their click, or not at all
        table = clock.advance_clock(clock.notified(table, conditions.now), conditions)
    if before.is_open and not table.is_open:
        table = replace(table, ended_at=conditions.now, result=results.decided(table), erased=())
    return table
