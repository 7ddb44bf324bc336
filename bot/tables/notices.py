"""What a step gives people to hear of, how long that stays true, and what their hearing changes."""

from collections.abc import Collection, Iterator
from math import isclose

from bot.tables import clock, lobby
from bot.tables.clock import Conditions
from bot.tables.table import Table
from data.delivery import Delivery, Notice, Ping, Reason
from data.records import Ending, Leaving, Mover, Pace, Pings, Status

# A post gives the deadline that its own arrival will set, and may be this many seconds early.
_DEADLINE_TOLERANCE = 10


def after_step(
    delivery: Delivery, before: Table, stepped: Table, table: Table, conditions: Conditions
) -> Delivery:
    """Add the notices that a step has emitted, and drop those that it has made untrue.

    The step has made `stepped` of `before`, and its consequences have made `table` of that.
    """
    if table.channel_id != before.channel_id:
        delivery = delivery.without(delivery.is_apart)
    if table.people != before.people:  # its advice was for other company
        delivery = delivery.without(lambda notice: notice.reason is Reason.EXPIRING)
    if _dealt(before, table):
        delivery = delivery.without(lambda notice: notice.reason is Reason.ROUND)
    pings = [
        *_of_the_lobby(before, stepped, table),
        *_of_the_game(before, stepped, table, conditions),
    ]
    if person := table.unnotified:
        on_its_way = Ping(person, Reason.TURN) in (notice.ping for notice in delivery.unsent)
        new_turn = any(move.ends_turn for move in table.moves[len(before.moves) :])
        pings += [Ping(person, Reason.TURN)] if new_turn or not on_its_way else []
    return delivery.raising(pings, conditions.now).without(lambda n: not stands(table, n.ping))


def _of_the_lobby(before: Table, stepped: Table, table: Table) -> Iterator[Ping]:
    if table.status is not Status.LOBBY:
        return
    host, asked = table.people[0], lobby.yet_to_agree(before)
    yield from (Ping(p, Reason.PACE) for p in lobby.yet_to_agree(table) if p not in asked)
    if lobby.not_coming(table).keys() - before.turned_down:
        yield Ping(host, Reason.DECLINED)
    elif table.host_called and not stepped.host_called:
        yield Ping(host, Reason.READY)
    if table.clock.reminded and not stepped.clock.reminded:
        yield Ping(host, Reason.EXPIRING)


def _of_the_game(
    before: Table, stepped: Table, table: Table, conditions: Conditions
) -> Iterator[Ping]:
    others = [person for person in table.people if person != stepped.last_clicker]
    unannounced = table.ending in (Ending.EXPIRED, Ending.CALLED_OFF) and not table.result
    if before.is_open and not (table.is_open or unannounced):
        yield from (Ping(p, Reason.RESULT) for p in table.people if p != table.last_clicker)
        resigned = (each.person for each in before.leavers if each.leaving is Leaving.RESIGNED)
        yield from (Ping(person, Reason.RESULT) for person in resigned if person)
    for leaver in table.leavers:
        if leaver.leaving is Leaving.REMOVED and leaver.person in before.people:
            yield Ping(leaver.person, Reason.REMOVED)
    if table.status is not Status.PLAYING:
        return
    if table.awaited and table.clock.reminded and not before.clock.reminded:
        yield Ping(table.awaited, Reason.REMINDER)
    made = table.moves[len(before.moves) :]
    for number, move in enumerate(move for move in made if move.ends_turn):
        # Someone who is away has been told already.
        if move.mover is Mover.EXCUSED or (before.standing_in and number == 0):
            yield Ping(table.seats[move.seat].person or 0, Reason.STOOD_IN)
    if before.state and _dealt(before, table):
        if table.own_thread:
            yield Ping(before.state.round, Reason.ROUND_END)
        out = before.people_in_play.keys() - table.people_in_play
        yield from (Ping(person, Reason.OUT) for person in others if person in out)
    for person in _to_decide_ahead(before, table):
        if person in others and conditions.preferences[person].pings is not Pings.OFF:
            yield Ping(person, Reason.ROUND)


def _to_decide_ahead(before: Table, table: Table) -> list[int]:
    """A deal calls everyone, and a lead those who have had a plan played at this table."""
    dealt = _dealt(before, table)
    unaware = table.pace is not Pace.LIVE or (table.terms.event and before.status is Status.LOBBY)
    if not (unaware and (dealt or len(table.moves) > len(before.moves))):
        return []
    view = table.view(None)
    if not (dealt or view.leads > before.view(None).leads):
        return []
    planners = {move.seat for move in table.moves if move.mover is Mover.PLAN}
    return [
        person
        for person, seat in table.people_in_play.items()
        if view.has_to_decide(seat) and (dealt or seat in planners) and not table.absent(seat)
    ]


def _dealt(before: Table, table: Table) -> bool:
    began = before.status is Status.LOBBY
    return table.status is Status.PLAYING and (began or table.round_start != before.round_start)


def stands(table: Table, ping: Ping) -> bool:
    """True if what the ping says is still so."""
    person, in_lobby = ping.person, table.status is Status.LOBBY
    if ping.reason is Reason.ROUND_END:
        return table.own_thread
    if table.state is None and lobby.is_automatic(table, person):
        return False
    if ping.reason in (Reason.REMOVED, Reason.RESULT):
        return person in table.players
    if person not in table.people:
        invited = ping.reason is Reason.INVITED and person in table.invited
        return in_lobby and (
            invited or (ping.reason is Reason.SEATS and lobby.open_seats(table) > 0)
        )
    awaited, hosting = person == table.clock.waiting_for, in_lobby and person == table.people[0]
    match ping.reason:
        case Reason.TURN:
            return awaited
        case Reason.REMINDER:
            return awaited and table.clock.reminded
        case Reason.ROUND:
            return table.status is Status.PLAYING and person in table.people_in_play and not awaited
        case Reason.STOOD_IN:
            return table.is_open and table.stood_in_for(person) and not awaited
        case Reason.PACE:
            return in_lobby and person in lobby.yet_to_agree(table)
        case Reason.HOSTING | Reason.EXPIRING:
            return hosting
        case Reason.DECLINED:
            return hosting and bool(lobby.not_coming(table))
        case Reason.READY:
            return hosting and table.ready_since is not None
        case Reason.PAUSED:
            return table.is_open and table.blocked is not None
    return ping.reason is Reason.OUT


def told(table: Table, notices: Collection[Notice], now: float) -> Table:
    """Let a table know that these notices have reached their readers."""
    reasons = {notice.reason for notice in notices if notice.person == table.clock.waiting_for}
    table = table.with_clock(warned=True) if Reason.REMINDER in reasons else table
    return clock.notified(table, now) if Reason.TURN in reasons else table


def clicked(table: Table, delivery: Delivery, person: int) -> tuple[Table, Delivery]:
    """Note a click, which answers all of that person's short pings but that of a pause."""
    return table.pressed_by(person), delivery.without(
        lambda n: n.person == person and delivery.is_apart(n) and n.reason is not Reason.PAUSED
    )


def hand_shown(
    table: Table,
    delivery: Delivery,
    shown: Table,
    person: int,
    now: float,
    *,
    asked: bool,
    news: bool,
) -> tuple[Table, Delivery]:
    """Record that a person has been shown their hand, as it was in `shown`.

    Only a hand that they `asked` for takes the place of their turn's ping. One that has moved on
    under their thumb may not have been looked at. `news` is what it would show only once.
    """
    if (seat := table.seat_of(person)) is None or shown.seat_of(person) != seat:
        return table, delivery
    table = table.pressed_by(person)
    if news:
        table = table.with_seat(seat, events_seen=len(shown.view(seat).events))
    if len(table.moves) != len(shown.moves):
        return table, delivery
    reasons = [Reason.ROUND, Reason.STOOD_IN, Reason.OUT]
    reasons += [Reason.TURN] if shown.awaited == person and (asked or not table.timed) else []
    seen = [Notice(person, reason) for reason in reasons]
    saved = [n for n in delivery.unsent if n.person == person and n.reason in reasons]
    return told(table, seen, now), delivery.without(saved.__contains__)


def look_alike(one: Table, other: Table) -> bool:
    """True if two tables have the same post. A needless edit would give a new plan away."""
    deadlines = one.clock.deadline or 0, other.clock.deadline or 0
    near = isclose(*deadlines, rel_tol=0, abs_tol=_DEADLINE_TOLERANCE)
    return near and _public(one) == _public(other)


def _public(table: Table) -> tuple[object, ...]:
    """Return all that the post depends on, apart from the deadline."""
    seats = [
        (s.name, s.person, s.level, s.missed, s.agreed_pace, s.vacation_until, s.covered)
        for s in table.seats
    ]
    return (
        (table.status, table.ending, table.options, table.pace, seats),
        (table.invited, table.guest_names),
        (len(table.moves), table.standing_in, table.paused_at),
        (table.clock.warned, table.clock.extended, table.clock.votes),
        (table.channel_id, table.blocked, table.rewound),
        (table.invitation_only, table.friendly, table.level, table.ready_since, table.leavers),
    )
