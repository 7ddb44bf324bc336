"""A table whose channel refuses its message: pausing it, and trying again."""

from bot.tables.clock import PAUSE_SECONDS, SLACK
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Table
from data.records import Blocked, Reason


def block(table: Table, cause: Blocked, now: float) -> Table:
    """Pause a table that cannot be posted. Its people are told once, however many tries fail."""
    since = table.delivery.blocked_at
    if since is None:
        table, since = table.with_pings(Reason.PAUSED, table.people), now
    return table.with_delivery(blocked=cause, blocked_at=since, retry_at=now + _wait(now - since))


def retry(table: Table) -> Table:
    return table.with_delivery(blocked=None, retry_at=None)


def recovered(table: Table) -> Table:
    return retry(table).with_delivery(blocked_at=None)


def caught_up(table: Table) -> bool:
    """True once nothing is pending. An edit alone proves nothing, as posts may still be refused."""
    pending = any(ping.reason is not Reason.PAUSED for ping in table.delivery.pending)
    return not (table.delivery.blocked or table.delivery.behind or pending)


def recover_if_caught_up(table: Table) -> Table:
    return recovered(table) if caught_up(table) else table


def retry_if_due(table: Table, now: float) -> Table:
    if not _worth_retrying(table, now):
        return table
    since, at = table.delivery.blocked_at or now, table.delivery.retry_at or now
    date_set_back = at > now + _wait(now - since) + SLACK
    return retry(table) if at <= now + SLACK or date_set_back else table


def with_retry_due(table: Table, now: float) -> Table:
    at = table.delivery.retry_at
    return table.due_by(at) if at and _worth_retrying(table, now) else table


def _worth_retrying(table: Table, now: float) -> bool:
    since = table.delivery.blocked_at
    if table.delivery.blocked in (None, Blocked.BROKEN) or since is None:
        return False
    return table.is_open or now < since + PAUSE_SECONDS


def _wait(blocked_for: float) -> float:
    """Return the wait before a retry: doubling up to an hour, then an hour for each day."""
    return min(max(MINUTE, blocked_for), max(HOUR, blocked_for / 24))
