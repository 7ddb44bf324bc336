"""Leaving a game that has started, coming back to it, and moving or ending it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables import lobby
from bot.tables.table import Person, Table
from data.records import Ending, Leaver, Leaving, Seat, Status, Stint, TurnClock
from engines.phrases import Phrase
from engines.seating import with_item

_FOR_MODERATORS = Phrase(
    "That is for a moderator who is not playing. It takes Manage Messages in the table's channel."
)


def resign(table: Table, user_id: int, leaving: Leaving = Leaving.RESIGNED) -> Table:
    """Hand a seat to a computer, or end the game if nobody is left to play or to play against."""
    table.require_seat(user_id)
    table.require(Status.PLAYING)
    table = _vacated(table, user_id, leaving)
    if not table.people:
        return table.closed(Ending.DESERTED)
    began_with_computers = any(not seat.person and not seat.stints for seat in table.seats)
    if len(table.people) == 1 and not began_with_computers:
        return table.closed(Ending.FORFEITED)
    return table


def _vacated(table: Table, user_id: int, leaving: Leaving) -> Table:
    number = table.require_seat(user_id)
    seat = table.seats[number]
    orders = [each.order for each in table.leavers] + [each.left_as for each in table.seats]
    order = seat.left_as or max(orders) + 1
    leaver = Leaver(user_id, seat.name, number, leaving, order, user_id in table.pressed)
    computer = Seat(
        lobby.free_computer_name(table),
        stints=(*seat.stints, Stint(user_id, seat.name, len(table.moves))),
        committed=seat.committed,
    )
    return replace(
        table,
        seats=with_item(table.seats, number, computer),
        leavers=(*table.leavers, leaver),
        standing_in=None if number == table.to_move else table.standing_in,
    )


def withdraw(table: Table, user_id: int, leaving: Leaving = Leaving.RESIGNED) -> Table:
    """Free a person's seat, if they hold one at an open table."""
    if user_id not in table.people or not table.is_open:
        return table
    if table.status is Status.LOBBY:
        return lobby.leave(table, user_id)
    return resign(table, user_id, leaving)


def remove(table: Table, user_id: int) -> Table:
    """Free a person's seat, and keep them from this table and its rematch."""
    return lobby.barred(withdraw(table, user_id, Leaving.REMOVED), user_id)


def hand_to_computer(table: Table, judge: Person, user_id: int, *, moderator: bool) -> Table:
    table.require(Status.PLAYING)
    if not moderator or table.has_seated(judge):
        raise Refusal(_FOR_MODERATORS)
    if user_id not in table.people:
        raise Refusal("That player no longer has a seat here.")
    return remove(table, user_id)


def take_over(table: Table, person: Person, number: int) -> Table:
    """Seat a person in place of a leaver. Whoever has seen one hand may not take another."""
    table.require(Status.PLAYING)
    if person.id in table.people:
        raise Refusal("You already have a seat at this table.")
    if number >= len(table.seats) or not table.leaver_of(number):
        raise Refusal("That seat is not free.")
    if not table.terms.takeovers:
        raise Refusal("At this table, a seat that has been given up stays with the computer.")
    lobby.require_welcome(table, person)
    own = next((leaver for leaver in table.leavers if leaver.person == person.id), None)
    if table.has_seated(person) and not (own and own.seat == number):
        raise Refusal("You have played at this table, so you can only take back your own seat.")
    stints = _stints_before(table, number, person.id)
    table = table.with_seat(number, name=person.name, person=person.id, stints=stints)
    table = table.with_seat(number, left_as=own.order if own else 0)
    table = replace(table, leavers=tuple(leaver for leaver in table.leavers if leaver is not own))
    table = table.pressed_by(person.id).with_all_seen(number)
    return replace(table, last_clicker=person.id) if number == table.to_move else table


def _stints_before(table: Table, number: int, newcomer: int) -> tuple[Stint, ...]:
    """Return a seat's stints as a newcomer takes it, less a computer's in which it never moved."""
    seat, now = table.seats[number], len(table.moves)
    *earlier, last = seat.stints
    if any(move.seat == number for move in table.moves[last.until :]):
        return *seat.stints, Stint(None, seat.name, now)
    return tuple(earlier) if last.person == newcomer else (*earlier, last._replace(until=now))


def renamed(table: Table, person: Person) -> Table:
    """Update a player's name at an open table. A result keeps the names it was played under."""
    seat = table.seat_of(person.id)
    if seat is None or not table.is_open or table.seats[seat].name == person.name:
        return table
    return table.with_seat(seat, name=person.name)


def come_back(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    # A look at the table does not undo the others' agreement, unless nobody is left to play.
    if seat is None or not (table.away(seat) or (table.absent(seat) and table.paused)):
        return table
    table = table.with_seat(seat, missed=0, covered=False)
    return (
        replace(table, standing_in=None, last_clicker=user_id) if seat == table.to_move else table
    )


def relocate(
    table: Table, user_id: int, guild_id: int | None, channel_id: int, parent_id: int | None = None
) -> Table:
    table.require_seat(user_id)
    if table.status is not Status.LOBBY:
        table.require(Status.PLAYING)
    if table.terms.private:
        raise Refusal("That game is private.")
    if guild_id != table.guild_id:
        raise Refusal("A table can only move within its own server.")
    if channel_id != table.channel_id:  # the pings that people have had lead to the old place
        clock = table.clock if user_id == table.awaited else TurnClock()
        table = replace(table, clock=clock, own_thread=False)
    return replace(table, channel_id=channel_id, parent_id=parent_id, blocked=None)


def end(table: Table, judge: Person, *, moderator: bool) -> Table:
    """End a game for a moderator, who has left it if they were playing."""
    table.require(Status.PLAYING)
    seated = judge.id in table.people
    if not moderator or (table.has_seated(judge) and not seated):
        raise Refusal(_FOR_MODERATORS)
    table = resign(table, judge.id) if seated else table
    return table.closed(Ending.MODERATED) if table.is_open else table
