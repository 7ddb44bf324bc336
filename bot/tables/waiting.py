"""What the others can do about a turn that is slow to come."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Mover, Pace, Status, TurnClock

FEWEST_TO_CALL = 2


def voters(table: Table) -> list[int]:
    """Return the people who must all agree to a stand-in."""
    present = (person for person, seat in table.people_in_play.items() if not table.absent(seat))
    return [p for p in present if p != table.awaited and not table.on_vacation(p)]


def awaits_vacation(table: Table) -> bool:
    return table.awaited is not None and table.on_vacation(table.awaited)


def can_call_stand_in(table: Table) -> bool:
    if awaits_vacation(table):
        return bool(voters(table))
    return table.clock.warned and len(voters(table)) >= FEWEST_TO_CALL


def can_give_time(table: Table) -> bool:
    running = table.clock.deadline is not None and not awaits_vacation(table)
    return running and not table.clock.extended and len(table.people) > 1


def vote_for_stand_in(table: Table, user_id: int, moves_seen: int, *, asleep: bool) -> Table:
    """Vote for a stand-in to play this turn, or all of a vacation. No turn counts as missed."""
    _require_other_player(table, user_id)
    vacation = awaits_vacation(table)
    if moves_seen != len(table.moves) or not (vacation or table.clock.warned):
        raise Refusal("The stand-in can be called only once a reminder has gone unanswered.")
    if asleep and not vacation:
        raise Refusal("It is that player's quiet hours, so the stand-in cannot be called now.")
    if not (vacation or can_call_stand_in(table)):
        raise Refusal("Calling the stand-in early takes two votes. It will play when time is up.")
    votes = tuple(dict.fromkeys((*table.clock.votes, user_id)))
    table = table.with_clock(votes=votes)
    if not set(voters(table)) <= set(votes):
        return table
    if vacation and table.to_move is not None:
        return replace(table.with_seat(table.to_move, covered=True), last_clicker=None)
    return replace(table, standing_in=Mover.EXCUSED, last_clicker=None)


def give_time(table: Table, user_id: int, person: int) -> Table:
    """Add one more turn limit to the awaited person's clock."""
    _require_other_player(table, user_id)
    if person != table.awaited:
        raise Refusal("It is no longer that player's turn.")
    if table.clock.extended:
        raise Refusal("This turn has been given more time already, which can be done only once.")
    if table.pace is Pace.LIVE:  # there the reminder is a last warning, and comes again
        table = table.with_clock(reminded=False, warned=False)
    return table.with_clock(extended=True, votes=())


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
