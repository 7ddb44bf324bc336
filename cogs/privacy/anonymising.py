"""Taking a person out of a table, once they have asked for their data to be deleted."""

from dataclasses import replace
from typing import TypeVar

from bot.tables import lobby, presence
from bot.tables.table import Table
from data.delivery import Delivery, Reason
from data.records import FORMER_PLAYER, Outcome, Seat, Stint, TableRecord, is_computer

NamedT = TypeVar("NamedT", Stint, Outcome)


def left_for_good(table: Table, user_id: int, pseudonym: int) -> Table:
    """Take a person out of an open table, which knows their pseudonym until its game ends."""
    if not table.is_open:
        return table
    table = presence.withdraw(table, user_id)
    if user_id in table.players:
        table = replace(table, erased=(*table.erased, pseudonym))
    return anonymous(table, user_id, pseudonym)


def anonymous(table: Table, user_id: int, pseudonym: int) -> Table:
    """Remove a person's id and name from a table. A removal stands, under their pseudonym."""

    def others(people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(person for person in people if person != user_id)

    def unnamed(entries: tuple[NamedT, ...]) -> tuple[NamedT, ...]:
        return tuple(
            e._replace(person=None, name=FORMER_PLAYER, anonymous=True)
            if e.person == user_id
            else e
            for e in entries
        )

    for number, seat in enumerate(table.seats):
        table = table.with_seat(number, stints=unnamed(seat.stints))
        if seat.person == user_id:
            table = table.with_seat(number, name=FORMER_PLAYER, person=None, anonymous=True)
            table = table.with_seat(number, missed=0, plan="", dropped="")
    leavers = (
        each._replace(person=None, name=FORMER_PLAYER) if each.person == user_id else each
        for each in table.leavers
    )
    unrated = (
        o._replace(rating=None, gain=None) if o.person == user_id else o for o in table.result
    )
    table = replace(
        lobby.uninvited(table, user_id),
        removed=tuple(pseudonym if person == user_id else person for person in table.removed),
        turned_down=others(table.turned_down),
        pressed=others(table.pressed),
        last_clicker=None if table.last_clicker == user_id else table.last_clicker,
        leavers=tuple(leavers),
        result=unnamed(tuple(unrated)),
    )
    return table.with_clock(votes=others(table.clock.votes))


def anonymised_between(then: TableRecord, since: TableRecord) -> set[int]:
    """Return the people whose place in a seat's history is anonymous in the later table."""

    def people(seat: Seat) -> list[Seat | Stint]:
        holders: tuple[Seat | Stint, ...] = (*seat.stints, seat)
        return [holder for holder in holders if not is_computer(holder)]

    return {
        before.person
        for seats in zip(then.seats, since.seats, strict=False)
        for before, after in zip(*map(people, seats), strict=False)
        if before.person and after.name == FORMER_PLAYER and after.anonymous
    }


def sent_again(delivery: Delivery, now: float) -> Delivery:
    """Replace the short pings, whose words may name the person and cannot be edited."""
    apart = (notice.ping for notice in delivery.notices if delivery.is_apart(notice))
    return delivery.raising((ping for ping in apart if ping.reason is not Reason.SEATS), now)
