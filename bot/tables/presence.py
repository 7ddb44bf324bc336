"""Leaving a game that has started, coming back to it, and going on without someone."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables import clock
from bot.tables.table import Person, Table
from data.records import Ending, Status


def resign(table: Table, user_id: int) -> Table:
    """A computer takes the seat. Computers alone do not play on."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    table = table.with_seat(seat, resigned=True, missed=0, plan="", dropped="")
    if seat == table.to_move:
        table = replace(table, standing_in=False)
    return table if table.people else table.closed(Ending.DESERTED)


def take_over(table: Table, person: Person, number: int) -> Table:
    """Whoever has seen one hand may not take another."""
    table.require(Status.PLAYING)
    if person.id in table.people:
        raise Refusal("You already have a seat at this table.")
    if number >= len(table.seats) or not table.seats[number].resigned:
        raise Refusal("That seat is not free.")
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
        since=seat.since if person.id in seat.holders else len(table.moves),
    )
    return replace(table, attending=person.id) if number == table.to_move else table


def _require_newcomer(table: Table, user_id: int, number: int) -> None:
    others = table.seats[:number] + table.seats[number + 1 :]
    if any(user_id in other.holders for other in others):
        raise Refusal("You have played at this table, so you can only take back your own seat.")
    if any(other.erased for other in others):
        raise Refusal(
            "A player here has deleted their data, so Kamon cannot tell who has seen their hand. "
            "This seat stays with the computer."
        )


def come_back(table: Table, user_id: int) -> Table:
    seat = table.seat_of(user_id)
    if seat is None or not table.away(seat):
        return table
    table = table.with_seat(seat, missed=0)
    return replace(table, standing_in=False, attending=user_id) if seat == table.to_move else table


def voters(table: Table) -> list[int]:
    """Those who must all agree to call the stand-in early."""
    return [person for person in table.people_present if person != table.awaited]


def vote_for_stand_in(table: Table, user_id: int, moves_seen: int, *, quiet: bool) -> Table:
    """One vote. `quiet` says whether the awaited person is in their quiet hours."""
    table.require_seat(user_id)
    table.require(Status.PLAYING)
    if moves_seen != len(table.moves) or not table.clock.reminded:
        raise Refusal("The stand-in can be called only once a reminder has gone unanswered.")
    if user_id == table.awaited:
        raise Refusal("It is your own turn. Press Play.")
    if quiet:
        raise Refusal("It is that player's quiet hours, so the stand-in cannot be called now.")
    table = table.with_clock(impatient=tuple(dict.fromkeys((*table.clock.impatient, user_id))))
    return clock.turn_missed(table) if set(voters(table)) <= set(table.clock.impatient) else table


def relocate(table: Table, user_id: int, guild_id: int | None, channel_id: int) -> Table:
    table.require_seat(user_id)
    if table.status is not Status.LOBBY:
        table.require(Status.PLAYING)
    if guild_id != table.guild_id:
        raise Refusal("A table can only move within its own server.")
    table = table.with_delivery(blocked=None, revision=table.delivery.revision + 1)
    return replace(table, channel_id=channel_id)


def end(table: Table, *, moderator: bool) -> Table:
    table.require(Status.PLAYING)
    if not moderator:
        raise Refusal(
            "Ending a table takes the Manage Messages permission in its channel. "
            "A player can leave with Resign."
        )
    return table.closed(Ending.MODERATED)
