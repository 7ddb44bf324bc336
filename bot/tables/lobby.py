"""What people can do before the game starts. Each step returns the changed table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from bot.errors import Refusal
from bot.tables.table import Person, Table
from data.records import Ending, Pace, Seat, Status, is_computer
from engines.phrases import Phrase
from engines.thinking import Level

LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)

_FASTEST_FIRST = (Pace.LIVE, Pace.DAY, Pace.SLOW)
_COMPUTER_NAMES = ("Crane", "Pine", "Wave", "Plum", "Maple", "Heron", "Fern")


class NoRoom(Refusal):
    """The person would be welcome, but no seat is left for them."""


def join(table: Table, person: Person, pace_seen: Pace | None = None) -> Table:
    table.require(Status.LOBBY)
    if person.id in table.people:
        raise Refusal("You already have a seat at this table.")
    require_welcome(table, person)
    if person.id in table.invited and table.computers and not empty_seats(table):
        table = _without_computer(table)  # it was in their reserved seat
    seat = Seat(person.name, person.id, agreed_pace=pace_seen or table.pace)
    return _seated(table, seat)


def can_join(table: Table, person: Person) -> bool:
    with suppress(Refusal):
        return bool(join(table, person))
    return False


def is_automatic(table: Table, user_id: int) -> bool:
    return any(seat.automatic and seat.person == user_id for seat in table.seats)


def lacking(table: Table) -> int:
    """Count the players that the game still needs."""
    return max(0, table.game.player_counts[0] - len(table.seats))


def can_start(table: Table) -> bool:
    return not (lacking(table) or yet_to_agree(table))


def not_coming(table: Table) -> dict[int, str]:
    """Return the names of the guests who have given up their invitations, by their ids."""
    gone = {*table.turned_down} - {*table.invited, *table.people}
    return {guest: name for guest, name in table.guest_names if guest in gone}


def expected_guests(table: Table) -> list[int]:
    return [guest for guest in table.invited if guest not in table.people]


def empty_seats(table: Table) -> int:
    return table.game.player_counts[-1] - len(table.seats)


def open_seats(table: Table) -> int:
    """Count the seats that anyone may take."""
    return 0 if table.invitation_only else max(0, empty_seats(table) - len(expected_guests(table)))


def seats_to_offer(table: Table) -> int:
    """Count the seats that more guests could have, a computer's included."""
    return max(0, empty_seats(table) + table.computers - len(expected_guests(table)))


def require_welcome(table: Table, person: Person) -> None:
    """Refuse a person who may not take a seat in this lobby, or one that has come free."""
    if person.among(table.removed):
        raise Refusal("You were removed from this table, so you cannot sit here again.")
    if person.id in (*table.invited, *table.players):
        return
    if table.invitation_only:
        raise Refusal("This table is by invitation only. `/tables` lists those with open seats.")
    if empty_seats(table) and not open_seats(table) and table.status is Status.LOBBY:
        raise NoRoom("The seats that are left are reserved for guests. `/tables` lists open ones.")


def yet_to_agree(table: Table) -> list[int]:
    """Return the people who joined at a slower pace than the table now has."""
    return [
        seat.person
        for seat in table.seats
        if seat.person
        and _FASTEST_FIRST.index(seat.agreed_pace or table.pace) > _FASTEST_FIRST.index(table.pace)
    ]


def agreed_pace(table: Table) -> Pace:
    """Return the table's pace, or the slowest that anyone has insisted on so far."""
    paces = (seat.agreed_pace for seat in table.seats if seat.agreed_pace)
    return max([table.pace, *paces], key=_FASTEST_FIRST.index)


def agree(table: Table, user_id: int, pace_seen: Pace) -> Table:
    table.require(Status.LOBBY)
    seat = table.require_seat(user_id)
    if pace_seen is not table.pace:
        raise Refusal("The pace has changed again. Look at the table, then retry.")
    fastest = min(pace_seen, table.seats[seat].agreed_pace or pace_seen, key=_FASTEST_FIRST.index)
    return table.with_seat(seat, agreed_pace=fastest)


def leave(table: Table, user_id: int) -> Table:
    """Take a person out of the lobby. A guest gives up their reserved seat too."""
    table.require(Status.LOBBY)
    if user_id in expected_guests(table):
        return _turned_down(table, [user_id])
    name = table.seats[seat := table.require_seat(user_id)].name
    hosted, table = user_id == table.people[0], _turned_down(_without(table, seat), [user_id])
    if not table.people:
        return table.closed(Ending.DESERTED)
    if hosted or len(table.people) == 1:  # the last warning was for another, or promised a game
        table = table.with_clock(reminded=False)
    if hosted:  # a faster pace was their wish
        table = replace(table, pace=agreed_pace(table))
    if table.invitation_only:  # or a slip of the thumb would shut them out
        return with_guests(table, [Person(user_id, name)])
    return table


def _turned_down(table: Table, people: Sequence[int]) -> Table:
    invited = tuple(guest for guest in table.invited if guest not in people)
    return replace(table, invited=invited, turned_down=tuple({*table.turned_down, *people}))


def remove(table: Table, user_id: int, unwanted: int) -> Table:
    """Let the host remove a player for good, or withdraw a guest's invitation."""
    _require_host(table, user_id, Phrase("Only the host can remove a player."))
    if unwanted in expected_guests(table):
        return uninvited(table, unwanted)
    if unwanted not in table.people:
        raise Refusal("That player has already left.")
    return barred(uninvited(leave(table, unwanted), unwanted), unwanted)


def barred(table: Table, user_id: int) -> Table:
    return table if user_id in table.removed else replace(table, removed=(*table.removed, user_id))


def uninvited(table: Table, user_id: int) -> Table:
    invited = tuple(guest for guest in table.invited if guest != user_id)
    names = tuple(guest for guest in table.guest_names if guest[0] != user_id)
    return replace(table, invited=invited, guest_names=names)


def with_guests(table: Table, guests: Iterable[Person]) -> Table:
    new = {guest.id: guest.name for guest in guests}
    invited, names = dict.fromkeys((*table.invited, *new)), dict(table.guest_names) | new
    return replace(table, invited=tuple(invited), guest_names=tuple(names.items()))


def free_computer_name(table: Table) -> str:
    taken = {seat.name for seat in table.seats}
    return next(name for name in _COMPUTER_NAMES if name not in taken)


def with_computer(table: Table, level: str) -> Table:
    return _seated(table, Seat(free_computer_name(table), level=level))


def add_computer(table: Table, user_id: int, computers_seen: int) -> Table:
    _require_same_computers(table, user_id, computers_seen)
    if empty_seats(table) <= len(expected_guests(table)):
        _require_no_stranger(table, user_id)
    table = with_computer(table, level_of_computers(table))
    host_sees_it_full = user_id == table.people[0] and not empty_seats(table)
    return replace(table, host_called=table.host_called or host_sees_it_full)


def set_level(table: Table, user_id: int, level: str) -> Table:
    """Set the level of every computer at the table."""
    table.require(Status.LOBBY)
    table.require_seat(user_id)
    if level not in LEVELS:
        raise Refusal("Computers can be easy, normal or hard.")
    seats = tuple(seat if seat.person else replace(seat, level=level) for seat in table.seats)
    return replace(table, seats=seats, level=level)


def remove_computer(table: Table, user_id: int, computers_seen: int) -> Table:
    _require_same_computers(table, user_id, computers_seen)
    if not table.computers:
        raise Refusal("There is no computer at this table.")
    return _without_computer(table)


def _without_computer(table: Table) -> Table:
    return _without(table, max(n for n, seat in enumerate(table.seats) if seat.person is None))


def set_option(table: Table, user_id: int, name: str, text: str) -> Table:
    _require_host(table, user_id, Phrase("Only the host can change the options."))
    if name == "seats" and text in ("invited", "open"):
        return replace(table, invitation_only=text == "invited")
    if name == "friendly" and text in ("yes", "no"):
        return replace(table, friendly=text == "yes")
    if name == "pace" and text in tuple(Pace):
        return _at_pace(table, user_id, Pace(text))
    for option in table.game.options:
        for value in option.values:
            if (option.name, str(value)) == (name, text):
                return replace(table, options={**table.options, name: value})
    raise Refusal("This game has no such option.")


def _at_pace(table: Table, host: int, pace: Pace) -> Table:
    """Those whom Kamon has seated have asked for day pace, so they make way at any other."""
    table = table.with_seat(table.require_seat(host), automatic=False)
    seats = tuple(seat for seat in table.seats if pace is Pace.DAY or not seat.automatic)
    return agree(replace(table, pace=pace, seats=seats), host, pace)


def start(table: Table, user_id: int) -> Table:
    table.require(Status.LOBBY)
    table.require_seat(user_id)
    _require_no_stranger(table, user_id)
    if lacking(table):
        raise Refusal(
            "This game needs {fewest} players and has {seated}. "
            "Wait for friends to join, or press Add computer.",
            fewest=table.game.player_counts[0],
            seated=len(table.seats),
        )
    if yet_to_agree(table):
        raise Refusal(
            "Everyone who joined at a slower pace must first press Agree. "
            "Or the host can choose the slower pace again."
        )
    return replace(dealt(table), last_clicker=user_id)


def dealt(table: Table) -> Table:
    state = table.game.start(len(table.seats), table.seed, **table.options)
    return replace(table, status=Status.PLAYING, state=state, ready_since=None)


def cancel(table: Table, user_id: int, *, moderator: bool) -> Table:
    table.require(Status.LOBBY)
    if moderator and user_id != table.people[0]:
        table = _turned_down(table, table.people)
        return table.closed(Ending.MODERATED, by=user_id if user_id in table.people else None)
    _require_host(table, user_id, Phrase("Only the host can cancel this table."))
    return _turned_down(table, [user_id]).closed(Ending.CANCELLED, by=user_id)


def _seated(table: Table, seat: Seat) -> Table:
    most = table.game.player_counts[-1]
    if len(table.seats) >= most:
        raise NoRoom("This table is full: the game seats {most}.", most=most)
    return replace(table, seats=(*table.seats, seat))


def _without(table: Table, seat: int) -> Table:
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])


def _require_host(table: Table, user_id: int, otherwise: Phrase) -> None:
    table.require(Status.LOBBY)
    if user_id != table.people[0]:
        raise Refusal(otherwise)


def _require_no_stranger(table: Table, user_id: int) -> None:
    if (
        empty_seats(table)
        and expected_guests(table)
        and user_id not in (table.people[0], *table.invited)
    ):
        raise Refusal("Guests are still expected. Only the host or a guest can go on without them.")


def _require_same_computers(table: Table, user_id: int, computers_seen: int) -> None:
    """Refuse an outdated click, so that a double tap adds or removes only one computer."""
    table.require(Status.LOBBY)
    table.require_seat(user_id)
    if computers_seen != table.computers:
        raise Refusal("The computers at this table have just changed. Look again, then retry.")


def opened(table: Table, computers: int, level: str) -> Table:
    """Seat a new table's computers."""
    table = replace(table, level=level).with_seat(0, agreed_pace=table.pace)
    for _ in range(computers):
        table = with_computer(table, level)
    return table


def against_computers(table: Table, user_id: int) -> Table:
    """Start at once with nobody else, and as few more computers as the game needs."""
    table.require(Status.LOBBY)
    table.require_seat(user_id)
    if len(table.people) > 1:
        raise Refusal("Someone has joined. Add a computer if you need one, and press Start.")
    return start(filled(table), user_id)


def filled(table: Table) -> Table:
    """Seat as many computers as the game still needs."""
    while lacking(table):
        table = with_computer(table, level_of_computers(table))
    return table


def level_of_computers(table: Table) -> Level:
    """Return the level of the computers that were seated in the lobby, or would have been."""
    levels = (seat.level for seat in table.seats if is_computer(seat) and not seat.stints)
    return Level(next(levels, table.level))


def level_beaten(table: Table) -> Level | None:
    """Return the computers' level, if a person has won against nobody else."""
    won = any(outcome.won and outcome.person for outcome in table.result)
    others = (o for o in table.result if not is_computer(o))
    return level_of_computers(table) if won and len(list(others)) == 1 else None


def next_level(table: Table) -> Level | None:
    return dict(pairwise(LEVELS)).get(level_beaten(table) or Level.HARD)


def invite(table: Table, user_id: int, guests: Sequence[Person]) -> Table:
    """Let the host reserve seats for more people."""
    _require_host(table, user_id, Phrase("Only the host can invite people."))
    guests = [guest for guest in guests if guest.id not in (*table.people, *table.invited)]
    if any(guest.among(table.removed) for guest in guests):
        raise Refusal("Someone who was removed from this table cannot be invited again.")
    if guests and not seats_to_offer(table):
        raise Refusal("There is no room for more guests.")
    if len(guests) > (room := seats_to_offer(table)):
        raise Refusal(
            "There is room for {n} more guest.", "There is room for {n} more guests.", n=room
        )
    return with_guests(table, guests)
