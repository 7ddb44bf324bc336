"""What the others can do about a turn that is slow to come."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Mover, Pace, Ping, Reason, Status, TurnClock

FEWEST_TO_CALL = 2


def voters(table: Table) -> list[int]:
    """Return the people who must all agree to a stand-in."""
    return [
        person
        for person in table.people_present
        if person != table.awaited and not table.on_vacation(person)
    ]


def awaits_vacation(table: Table) -> bool:
    return table.awaited is not None and table.on_vacation(table.awaited)


def can_call_stand_in(table: Table) -> bool:
    return (
        table.clock.reminded and not awaits_vacation(table) and len(voters(table)) >= FEWEST_TO_CALL
    )


def can_give_time(table: Table) -> bool:
    running = table.clock.deadline is not None and not awaits_vacation(table)
    return running and not table.clock.extended and len(table.people) > 1


def vote_for_stand_in(table: Table, user_id: int, moves_seen: int, *, asleep: bool) -> Table:
    """Vote for a stand-in to play this one turn, which then does not count as missed."""
    table.require_seat(user_id)
    table.require(Status.PLAYING)
    reminder = Ping(table.awaited or 0, Reason.REMINDER)
    unsent = reminder in (*table.delivery.pending, *table.delivery.deferred)
    if moves_seen != len(table.moves) or not table.clock.reminded or unsent:
        raise Refusal("The stand-in can be called only once a reminder has gone unanswered.")
    _require_other_player(table, user_id)
    if awaits_vacation(table):
        raise Refusal("That player is away. Press Go on with a stand-in instead.")
    if asleep:
        raise Refusal("It is that player's quiet hours, so the stand-in cannot be called now.")
    if not can_call_stand_in(table):
        raise Refusal("Calling the stand-in early takes two votes. It will play when time is up.")
    table, agreed = _voted(table, user_id)
    return replace(table, standing_in=Mover.EXCUSED, last_clicker=None) if agreed else table


def vote_to_go_on(table: Table, user_id: int, seat: int) -> Table:
    """Vote for a stand-in to play for the rest of that seat's vacation."""
    _require_other_player(table, user_id)
    if seat != table.to_move or not awaits_vacation(table):
        raise Refusal("The table is no longer waiting for that player to come back.")
    table, agreed = _voted(table, user_id)
    return replace(table.with_seat(seat, covered=True), last_clicker=None) if agreed else table


def give_time(table: Table, user_id: int, person: int) -> Table:
    """Add one more turn limit to the awaited person's clock."""
    _require_other_player(table, user_id)
    if person != table.awaited:
        raise Refusal("It is no longer that player's turn.")
    if table.clock.extended:
        raise Refusal("This turn has been given more time already, which can be done only once.")
    reminded = table.clock.reminded and table.pace is not Pace.LIVE
    return table.with_clock(extended=True, votes=(), reminded=reminded)


def can_slow_down(table: Table) -> bool:
    live = table.pace is Pace.LIVE and table.status is Status.PLAYING
    return live and table.timed and table.terms.holidays


def slow_down(table: Table, user_id: int) -> Table:
    """Let a live game go on at day pace. Everyone is awaited again, and the turn starts afresh."""
    table.require_seat(user_id)
    table.require(Status.PLAYING)
    if not can_slow_down(table):
        raise Refusal("This game is not being played live, so its pace stays as it is.")
    seats = tuple(replace(seat, missed=0) for seat in table.seats)
    return replace(table, pace=Pace.DAY, seats=seats, clock=TurnClock(), last_clicker=None)


def _require_other_player(table: Table, user_id: int) -> None:
    table.require_seat(user_id)
    table.require(Status.PLAYING)
    if user_id == table.awaited:
        raise Refusal("It is your own turn, and that button is for the others. Press Play.")


def _voted(table: Table, user_id: int) -> tuple[Table, bool]:
    votes = tuple(dict.fromkeys((*table.clock.votes, user_id)))
    return table.with_clock(votes=votes), set(voters(table)) <= set(votes)
