"""A game's clock: reminders, turn limits, vacations, pauses and expiry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from math import inf
from typing import NamedTuple

from bot.tables.hours import DAY, HOUR, MINUTE, Span, after, awake_at, quiet_spans
from bot.tables.table import Table
from bot.tables.vacations import vacation_until
from data.delivery import Ping, Reason
from data.records import Ending, Mover, Pace, Preferences, Status, TurnClock

PAUSE_SECONDS = 30 * DAY
SLACK = 0.01  # a timer may wake a hair early


class Allowance(NamedTuple):
    reminder: float
    turn: float


ALLOWANCES = {
    Pace.LIVE: Allowance(2 * MINUTE, 3 * MINUTE),
    Pace.DAY: Allowance(6 * HOUR, 12 * HOUR),
    Pace.SLOW: Allowance(24 * HOUR, 72 * HOUR),
}


@dataclass(frozen=True)
class Conditions:
    """All that a table's clock depends on, apart from the table."""

    now: float
    preferences: Mapping[int, Preferences]  # of its people and guests
    outages: Sequence[Span] = ()
    down_since: float | None = None  # an outage that has not ended

    def passed(self, at: float) -> bool:
        return at <= min(self.now, self.down_since or self.now) + SLACK

    def preferences_at(self, table: Table, person: int) -> Preferences:
        """Return a person's settings, less any quiet hours or vacations that this table ignores."""
        if table.pace is Pace.LIVE and table.status is not Status.LOBBY:
            return Preferences()
        preferences = self.preferences[person]
        return preferences if table.terms.holidays else replace(preferences, vacations=())

    def asleep_until(self, table: Table, person: int) -> float | None:
        return asleep_until(self.preferences_at(table, person), self.now)


def asleep_until(preferences: Preferences, now: float) -> float | None:
    """Return the end of the quiet hours or vacation that a person is in, if any."""
    awake = awake_at(preferences, now + SLACK)
    return awake if awake > now + SLACK else None


def advance_clock(table: Table, conditions: Conditions) -> Table:
    """Do all that has fallen due at a table, and set its next due time.

    Advancing it twice changes nothing more.
    """
    table = _by_status(_with_vacations(table, conditions), conditions)
    for seat in table.seats:
        if seat.vacation_until and table.status is Status.PLAYING:
            table = table.due_by(seat.vacation_until)
    return table


def longest_pause(table: Table) -> float:
    if table.terms.holidays:
        return PAUSE_SECONDS
    return 15 * MINUTE if table.pace is Pace.LIVE else 3 * DAY  # its event is waiting for it


def notified(table: Table, now: float) -> Table:
    """Start the turn's clock, now that the awaited person knows of their turn."""
    return table if table.unnotified is None else table.with_clock(notified_at=now, asleep=False)


def held_until(table: Table, ping: Ping, conditions: Conditions) -> float | None:
    """Return when a ping may go, if not now. A turn's ping waits for a day at most."""
    until = conditions.asleep_until(table, ping.person)
    if until is None or ping.reason is not Reason.TURN or table.clock.unnotified_since is None:
        return until
    latest = after(table.clock.unnotified_since, DAY, conditions.outages)
    return None if conditions.passed(latest) else min(until, latest)


def _with_vacations(table: Table, conditions: Conditions) -> Table:
    for number, seat in enumerate(table.seats):
        until = None
        if seat.person is not None and table.status is Status.PLAYING and table.timed:
            preferences = conditions.preferences_at(table, seat.person)
            until = vacation_until(preferences, conditions.now + SLACK)
        if until != seat.vacation_until or (seat.covered and until is None):
            table = _vacation_changed(table, number, until, conditions.now)
    return table


def _vacation_changed(table: Table, number: int, until: float | None, now: float) -> Table:
    seat = table.seats[number]
    missed = 0 if until else seat.missed  # `/away` is a sign of life, so the table waits again
    table = table.with_seat(
        number, vacation_until=until, covered=seat.covered and bool(until), missed=missed
    )
    if number != table.to_move:
        return table
    # Whoever ends it early knows of their turn. After a whole vacation, they are told afresh.
    if until is None and (seat.vacation_until or inf) <= now + SLACK:
        return replace(table, clock=TurnClock())
    return table.with_clock(votes=())  # those votes were on another question


def _by_status(table: Table, conditions: Conditions) -> Table:
    # A stored time is later than now only if the machine's date has been set back.
    now = conditions.now
    if table.status is Status.LOBBY:
        return table
    if table.paused:
        since = min(table.paused_at or now, now)
        table = replace(table, clock=TurnClock(), paused_at=since, last_clicker=None)
        return expiring(table, after(since, longest_pause(table), conditions.outages), conditions)
    table = replace(table, paused_at=None)
    if (person := table.awaited) is not None:
        table = _running(_awaiting(table, person), person, conditions)
    if table.awaited is None:
        due_at = min(table.due_at or now, now) if table.awaits_computer else None
        table = replace(table, clock=TurnClock(), due_at=due_at)
    return table


def expiring(table: Table, at: float, conditions: Conditions) -> Table:
    if conditions.passed(at):
        return replace(table.closed(Ending.EXPIRED), due_at=None, paused_at=None)
    return replace(table, due_at=at)


def _awaiting(table: Table, person: int) -> Table:
    if table.clock.waiting_for == person:
        return table
    last_clicker = person if table.last_clicker == person else None
    return replace(table, clock=TurnClock(person), last_clicker=last_clicker)


def _running(table: Table, person: int, conditions: Conditions) -> Table:
    if table.clock.notified_at is None:
        on_vacation = table.on_vacation(person)
        since = min(table.clock.unnotified_since or inf, conditions.now)
        return replace(table, due_at=None).with_clock(
            unnotified_since=None if on_vacation else since,
            asleep=conditions.asleep_until(table, person) is not None,
        )
    notified_at = min(table.clock.notified_at, conditions.now)
    if not table.timed:
        table = replace(table, clock=TurnClock(person, notified_at=notified_at))
        return expiring(table, after(notified_at, PAUSE_SECONDS, conditions.outages), conditions)
    preferences = conditions.preferences_at(table, person)

    def at(seconds: float, vacations: Iterable[Span] = ()) -> float:
        pauses = merge(quiet_spans(preferences, notified_at), conditions.outages, vacations)
        return after(notified_at, seconds, pauses)

    reminder, limit = ALLOWANCES[table.pace]
    if table.clock.extended:
        reminder += limit if table.pace is Pace.LIVE else 0  # it is a last warning there
        limit *= 2
    promised = max(at(limit), _promised_deadline(table, limit, conditions.now))
    deadline = max(promised, at(limit, preferences.vacations))
    if conditions.passed(deadline):
        return _missed(table)
    table = replace(table, due_at=deadline).with_clock(
        notified_at=notified_at, promised=promised, deadline=deadline
    )
    if table.clock.reminded:
        return table
    if not conditions.passed(remind_at := at(reminder, preferences.vacations)):
        return table.due_by(remind_at)
    return replace(table, last_clicker=None).with_clock(reminded=True)


def _promised_deadline(table: Table, limit: float, now: float) -> float:
    """Return the promised deadline, unless it is so late that the date must have been wrong."""
    latest = now + (limit if table.pace is Pace.LIVE else 2 * limit + DAY)
    promised = table.clock.promised or 0
    return promised if promised <= latest else 0


def _missed(table: Table) -> Table:
    assert table.to_move is not None
    table = table.with_seat(table.to_move, missed=table.seats[table.to_move].missed + 1)
    return replace(table, standing_in=Mover.STAND_IN, last_clicker=None)
