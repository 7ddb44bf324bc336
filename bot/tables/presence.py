"""Leaving a game that has started, coming back to it, and moving or ending it."""

from dataclasses import replace
from itertools import takewhile

from bot.errors import Refusal
from bot.tables import blocking, lobby, notifications
from bot.tables.table import Person, Table
from data.records import Ending, Mover, Status, Stint, TurnClock


def resign(table: Table, user_id: int) -> Table:
    """A computer takes the seat. Computers alone do not play on."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    table = table.with_seat(seat, resigned=True, missed=0, plan="", dropped="", committed_at=None)
    if seat == table.to_move:
        table = replace(table, standing_in=None)
    return table if table.people else table.closed(Ending.DESERTED)


def withdraw(table: Table, user_id: int) -> Table:
    """Free their seat, if they hold one at an open table."""
    if user_id not in table.people or not table.is_open:
        return table
    return (lobby.leave if table.status is Status.LOBBY else resign)(table, user_id)


def remove(table: Table, user_id: int) -> Table:
    """A computer plays their seat, which they cannot take back."""
    seated = table.is_open and user_id in table.people
    return lobby.barred(withdraw(table, user_id), user_id) if seated else table


def hand_to_computer(table: Table, person: int, *, moderator: bool) -> Table:
    table.require(Status.PLAYING)
    if not moderator:
        raise Refusal("That takes the Manage Messages permission in the table's channel.")
    if person not in table.people:
        raise Refusal("That player no longer has a seat here.")
    if len(table.people) == 1:
        raise Refusal("Computers do not play on alone. Press End table instead.")
    return remove(table, person)


def take_over(table: Table, person: Person, number: int) -> Table:
    """Whoever has seen one hand may not take another."""
    table.require(Status.PLAYING)
    if person.id in table.people:
        raise Refusal("You already have a seat at this table.")
    if number >= len(table.seats) or not table.seats[number].resigned:
        raise Refusal("That seat is not free.")
    if table.tournament_id:
        raise Refusal("In a tournament, a seat that has been given up stays with the computer.")
    lobby.require_welcome(table, person.id)
    seat = table.seats[number]
    if person.id not in seat.holders:
        _require_newcomer(table, person.id, number)
    former = tuple(holder for holder in seat.holders if holder != person.id)
    table = table.with_seat(
        number,
        name=person.name,
        user_id=person.id,
        resigned=False,
        former=former,
        stints=seat.stints if person.id == seat.user_id else _with_leaver(table, number),
        since=seat.since if person.id in seat.holders else len(table.moves),
    )
    table = table.with_all_seen(number)
    return replace(table, attending=person.id) if number == table.to_move else table


def _with_leaver(table: Table, number: int) -> tuple[Stint, ...]:
    """What the computer has played since they resigned is not theirs."""
    seat, now = table.seats[number], len(table.moves)
    own = [n for n, move in enumerate(table.moves) if move.seat == number]
    by_computer = list(takewhile(lambda n: table.moves[n].mover is Mover.COMPUTER, reversed(own)))
    left = max(by_computer[-1], seat.stints[-1].until if seat.stints else 0) if by_computer else now
    computer = [Stint(None, "Computer", now)] if left < now else []
    return *seat.earlier, Stint(seat.user_id, seat.name, left), *computer


def _require_newcomer(table: Table, user_id: int, number: int) -> None:
    others = table.seats[:number] + table.seats[number + 1 :]
    if any(user_id in other.holders for other in others):
        raise Refusal("You have played at this table, so you can only take back your own seat.")
    if any(other.erased for other in others):
        raise Refusal(
            "A player here has deleted their data, so Kamon cannot tell who has seen their hand. "
            "This seat stays with the computer."
        )


def renamed(table: Table, person: Person) -> Table:
    """A result keeps the names that it was played under."""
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
    return replace(table, standing_in=None, attending=user_id) if seat == table.to_move else table


def relocate(
    table: Table, user_id: int, guild_id: int | None, channel_id: int, parent_id: int | None = None
) -> Table:
    table.require_seat(user_id)
    if table.status is not Status.LOBBY:
        table.require(Status.PLAYING)
    if guild_id != table.guild_id:
        raise Refusal("A table can only move within its own server.")
    if channel_id != table.channel_id:  # the pings that people have had lead to the old place
        clock = table.clock if user_id == table.awaited else TurnClock()
        table = replace(table, clock=clock).with_delivery(unanswered=())
    table = replace(table, channel_id=channel_id, parent_id=parent_id).with_delivery(editable=False)
    return notifications.outdated(blocking.recovered(table))


def end(table: Table, *, moderator: bool) -> Table:
    table.require(Status.PLAYING)
    if not moderator:
        raise Refusal(
            "Ending a table takes the Manage Messages permission in its channel. "
            "A player can leave with Resign."
        )
    return table.closed(Ending.MODERATED)
