"""A table's clock: pings that wait, reminders, turn limits, pauses and expiry."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import merge
from typing import NamedTuple

from bot.tables.hours import DAY, HOUR, MINUTE, Span, after, awake_at, quiet_spans
from bot.tables.table import Table
from data.records import Ending, Pace, Preferences, Status, TurnClock

LOBBY_SECONDS = DAY
PAUSE_SECONDS = 30 * DAY
SLACK = 0.01  # a timer may wake a hair early


class Allowance(NamedTuple):
    reminder: float | None
    turn: float


ALLOWANCES = {
    Pace.LIVE: Allowance(None, 3 * MINUTE),
    Pace.DAY: Allowance(2 * HOUR, 12 * HOUR),
    Pace.SLOW: Allowance(24 * HOUR, 72 * HOUR),
}


def preferences_at(table: Table, preferences: Preferences) -> Preferences:
    """Live games keep no quiet hours."""
    return (
        replace(preferences, quiet_from=0, quiet_until=0)
        if table.pace is Pace.LIVE
        else preferences
    )


def is_quiet(table: Table, preferences: Preferences, now: float) -> bool:
    return awake_at(preferences_at(table, preferences), now) > now + SLACK


def advance_clock(
    table: Table, now: float, preferences: Preferences, outages: Sequence[Span]
) -> Table:
    """The table with all that is due by now done, and its next due time set.

    `preferences` are the awaited person's. Advancing it twice changes nothing more.
    """
    table = _by_status(table, now, preferences, outages)
    if table.delivery.held_until is None:
        return table
    if table.delivery.held_until <= now + SLACK:
        return (table.with_ping() if table.delivery.held else table).with_delivery(held_until=None)
    return replace(
        table, due_at=min(table.delivery.held_until, table.due_at or table.delivery.held_until)
    )


def _by_status(
    table: Table, now: float, preferences: Preferences, outages: Sequence[Span]
) -> Table:
    if table.status is Status.LOBBY:
        return _expiring(table, after(table.opened_at, LOBBY_SECONDS, outages), now)
    if table.paused:
        since = table.paused_at or now
        table = replace(_stopped(table), paused_at=since, attending=None)
        return _expiring(table, after(since, PAUSE_SECONDS, outages), now)
    table = replace(table, paused_at=None)
    if table.awaited is not None:
        table = _running(table, now, preferences_at(table, preferences), outages)
    if table.awaited is None:
        due_at = min(table.due_at or now, now) if table.awaits_computer else None
        table = replace(_stopped(table), due_at=due_at)
    return table


def turn_missed(table: Table) -> Table:
    """The turn counts as missed, and a computer plays it."""
    assert table.to_move is not None
    table = table.with_seat(table.to_move, missed=table.seats[table.to_move].missed + 1)
    return replace(table, standing_in=True, attending=None)


def _expiring(table: Table, at: float, now: float) -> Table:
    if at <= now + SLACK:
        return replace(table.closed(Ending.EXPIRED), due_at=None, paused_at=None)
    return replace(table, due_at=at)


def _stopped(table: Table) -> Table:
    return replace(table, clock=TurnClock())


def _running(table: Table, now: float, preferences: Preferences, outages: Sequence[Span]) -> Table:
    began = table.clock.turn_began_at
    if began is None:
        began, straight_back = now, table.attending == table.awaited
        table = replace(
            table,
            clock=TurnClock(table.awaited, now, ping_at=None if straight_back else now),
            attending=table.attending if straight_back else None,
        )

    def at(seconds: float, promised: float | None) -> float:
        """Never earlier than was promised, though the person's settings may have changed."""
        pauses = merge(quiet_spans(preferences, began), outages)
        return max(promised or 0, after(began, seconds, pauses))

    (reminder, limit), clock = ALLOWANCES[table.pace], table.clock
    deadline = at(limit, clock.deadline)
    if deadline <= now + SLACK:
        return turn_missed(table)
    remind_at = at(reminder, clock.remind_at) if reminder and not clock.reminded else None
    if remind_at and remind_at <= now + SLACK:
        table, remind_at = (
            replace(table, attending=None).with_clock(reminded=True, ping_at=now),
            None,
        )
    ping_at = table.clock.ping_at and awake_at(preferences, now)
    if ping_at and ping_at <= now + SLACK:
        table, ping_at = table.with_ping(), None
    due_at = min(filter(None, (ping_at, remind_at, deadline)))
    return replace(table, due_at=due_at).with_clock(
        ping_at=ping_at, remind_at=remind_at, deadline=deadline
    )
