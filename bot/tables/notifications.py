"""Which pings a table has pending, and when its public message is outdated."""

from collections.abc import Collection, Iterable, Sequence
from math import isclose

from bot.tables import clock, lobby
from bot.tables.clock import Conditions
from bot.tables.table import Table
from data.records import Ending, Pace, Ping, Posted, Reason, Status

# A post gives the deadline that its own arrival will set, and may be this many seconds early.
_DEADLINE_TOLERANCE = 10
# These never go on the table's own message, which is for whoever the table is waiting for.
_ASIDE = Reason.ROUND, Reason.STOOD_IN, Reason.OUT, Reason.READY, Reason.EXPIRING


def stands(table: Table, ping: Ping) -> bool:
    """True if what the ping says is still so."""
    person, in_lobby = ping.person, table.status is Status.LOBBY
    if person not in table.people:
        return in_lobby and ping.reason is Reason.INVITED and person in table.invited
    match ping.reason:
        case Reason.TURN:
            return person == table.clock.waiting_for
        case Reason.REMINDER:
            return person == table.clock.waiting_for and table.clock.reminded
        case Reason.ROUND:
            playing = table.status is Status.PLAYING and person in table.people_in_play
            return playing and person != table.clock.waiting_for
        case Reason.STOOD_IN:
            return person != table.clock.waiting_for and table.stood_in_for(person)
        case Reason.OUT:
            return True
        case Reason.RESULT:
            return not table.is_open
        case Reason.PACE:
            return in_lobby and person in lobby.yet_to_agree(table)
        case Reason.INVITED:
            return False
        case Reason.HOSTING:
            return in_lobby
        case Reason.READY:
            return in_lobby and table.ready_since is not None and person == table.people[0]
        case Reason.EXPIRING:
            return in_lobby and person == table.people[0]
        case Reason.PAUSED:
            return table.delivery.blocked_at is not None and table.is_open


def standing(table: Table, pings: Iterable[Ping]) -> tuple[Ping, ...]:
    return tuple(ping for ping in pings if stands(table, ping))


def first_batch(pings: Sequence[Ping]) -> list[Ping]:
    """Return the pings that one message can carry, whose first line is true for all of them."""
    first = min((ping.reason for ping in pings), key=list(Reason).index, default=None)
    return [ping for ping in pings if ping.reason in (first, Reason.HOSTING)]


def need_own_message(table: Table, pings: Sequence[Ping]) -> bool:
    """True unless these pings are a reason to post the table anew, and would take none away."""
    aside = (*_ASIDE, Reason.REMINDER) if table.pace is Pace.LIVE else _ASIDE
    people = {ping.person for ping in pings}
    return any(ping.reason in aside for ping in pings) or any(
        ping.person not in people for ping in table.delivery.mentioned
    )


def announcing_the_end(table: Table) -> Table:
    """Ping the players, unless the table has merely expired or its event tells them itself."""
    if table.ending in (Ending.EXPIRED, Ending.CALLED_OFF) and not table.result:
        return table
    table = cancelled(table, [Ping(person, Reason.STOOD_IN) for person in table.people])
    return table.with_pings(Reason.RESULT, (p for p in table.people if p != table.last_clicker))


def scheduled(table: Table, conditions: Conditions) -> Table:
    """Sort the table's pings into those to send, those to defer and those to drop."""
    pending, deferred = list[Ping](), list[Ping]()
    for ping in standing(table, dict.fromkeys((*table.delivery.deferred, *table.delivery.pending))):
        if ping.reason is Reason.TURN and table.unnotified is None:
            continue
        asleep_until = clock.deferred_until(table, ping, conditions)
        (deferred if asleep_until else pending).append(ping)
        table = table.due_by(asleep_until) if asleep_until else table
    mentioned = [ping for ping in table.delivery.mentioned if ping.reason not in _ASIDE]
    table = table.with_delivery(
        pending=tuple(pending), deferred=tuple(deferred), mentioned=standing(table, mentioned)
    )
    if (adverts := table.delivery.adverts) and not (
        table.status is Status.LOBBY and lobby.open_seats(table)
    ):
        table = table.with_delivery(adverts=(), obsolete=(*table.delivery.obsolete, *adverts))
    return withdrawn(
        table,
        [
            ping
            for post in table.delivery.short_pings
            for ping in post.pings
            if post.channel_id != table.channel_id or not stands(table, ping)
        ],
    )


def withdrawn(table: Table, pings: Collection[Ping]) -> Table:
    """Take these pings out of their short messages, each of which is deleted once it is empty."""
    if not any(ping in pings for post in table.delivery.short_pings for ping in post.pings):
        return table
    posts = [
        post._replace(pings=tuple(ping for ping in post.pings if ping not in pings))
        for post in table.delivery.short_pings
    ]
    return table.with_delivery(
        short_pings=tuple(post for post in posts if post.pings),
        obsolete=(*table.delivery.obsolete, *(post for post in posts if not post.pings)),
    )


def cancelled(table: Table, pings: Collection[Ping]) -> Table:
    """Drop these pings, whether or not they have been sent."""
    return _unqueued(withdrawn(table, pings), pings)


def renewed(table: Table, reason: Reason, people: Sequence[int]) -> Table:
    """Ping these people, in place of any earlier ping of the same kind."""
    return cancelled(table, [Ping(p, reason) for p in people]).with_pings(reason, people)


def _unqueued(table: Table, pings: Collection[Ping]) -> Table:
    return table.with_delivery(
        pending=tuple(ping for ping in table.delivery.pending if ping not in pings),
        deferred=tuple(ping for ping in table.delivery.deferred if ping not in pings),
    )


def sent_again(table: Table) -> Table:
    """Replace the short pings, whose words cannot be edited."""
    pings = [ping for post in table.delivery.short_pings for ping in post.pings]
    table = withdrawn(table, pings)
    if any(ping.reason is Reason.TURN for ping in pings):
        table = table.with_clock(notified_at=None, unnotified_since=None)
    return table.with_delivery(pending=(*table.delivery.pending, *pings))


def clicked(table: Table, person: int) -> Table:
    """Note a click, which answers all of that person's pings but that of a pause."""
    answered = [
        ping
        for post in table.delivery.short_pings
        for ping in post.pings
        if ping.person == person and ping.reason is not Reason.PAUSED
    ]
    return withdrawn(table.pressed_by(person), answered)


def delivered(table: Table, sent: Table, pings: Collection[Ping], now: float) -> Table:
    """Record that these pings have gone out, about the table as it was when they were `sent`."""
    if len(table.moves) != len(sent.moves):  # a turn's ping is then for an earlier turn
        pings = [ping for ping in pings if ping.reason not in (Reason.TURN, Reason.REMINDER)]
    if table.unnotified is not None and Ping(table.unnotified, Reason.TURN) in pings:
        table = clock.notified(table, now)
    return _unqueued(table, pings)


def hand_shown(table: Table, shown: Table, person: int, now: float, *, asked: bool) -> Table:
    """Record that a person has been shown their hand, as it was in `shown`.

    Only a hand that they `asked` for takes the place of their turn's ping. One that has moved on
    under their thumb may not have been looked at.
    """
    if (seat := table.seat_of(person)) is None or shown.seat_of(person) != seat:
        return table
    told = (
        [Reason.ROUND, Reason.STOOD_IN, Reason.OUT] if len(table.moves) == len(shown.moves) else []
    )
    told += [Reason.TURN] if shown.awaited == person and (asked or not table.timed) else []
    table = table.with_seat(seat, events_seen=len(shown.view(seat).events))
    return delivered(table.pressed_by(person), shown, [Ping(person, r) for r in told], now)


def posted(table: Table, message: Posted) -> Table:
    """Record the table's new message, and mark its old one for deletion."""
    was = table.delivery
    old = (
        [Posted(was.message_channel_id, was.message_id)]
        if was.message_channel_id and was.message_id
        else []
    )
    return table.with_delivery(
        message_id=message.message_id,
        message_channel_id=message.channel_id,
        editable=True,
        mentioned=message.pings,
        obsolete=(*was.obsolete, *(post for post in old if post.message_id != message.message_id)),
    )


def knows_message(table: Table, message_id: int) -> bool:
    others = *table.delivery.short_pings, *table.delivery.obsolete
    return message_id in (table.delivery.message_id, *(post.message_id for post in others))


def deleted(table: Table, posts: Collection[Posted]) -> Table:
    return table.with_delivery(
        obsolete=tuple(post for post in table.delivery.obsolete if post not in posts)
    )


def outdated(table: Table) -> Table:
    return table.with_delivery(revision=table.delivery.revision + 1)


def can_edit(table: Table) -> bool:
    delivery = table.delivery
    return delivery.editable and delivery.message_channel_id == table.channel_id


def refused(table: Table, message_id: int) -> Table:
    """Record that this message cannot be edited."""
    return table.with_delivery(editable=False) if table.delivery.message_id == message_id else table


def with_strays(table: Table, found: Iterable[Posted]) -> Table:
    """Mark for deletion those of these messages that the table does not know of."""
    strays = (post for post in found if not knows_message(table, post.message_id))
    return table.with_delivery(obsolete=(*table.delivery.obsolete, *strays))


def marked_as_shown(table: Table) -> Table:
    """Give up on a message that Discord finds invalid, until the table next changes."""
    return table.with_delivery(shown_revision=table.delivery.revision)


def marked_if_outdated(before: Table, table: Table, shown: Table | None = None) -> Table:
    """Mark the message as outdated if it is. `shown` is given when it has just been sent."""
    if shown is not None:
        revision = table.delivery.revision
        return table.with_delivery(
            shown_revision=revision, revision=revision + (not _alike(table, shown))
        )
    # An edit that changed nothing would still give away that somebody has made a plan.
    if table == before:
        return before
    return (
        table
        if table.terms.private or _alike(table, before)
        else table.with_delivery(revision=before.delivery.revision + 1)
    )


def _alike(one: Table, other: Table) -> bool:
    deadlines = one.clock.deadline or 0, other.clock.deadline or 0
    return _public(one) == _public(other) and isclose(
        *deadlines, rel_tol=0, abs_tol=_DEADLINE_TOLERANCE
    )


def _public(table: Table) -> tuple[object, ...]:
    """Return all that the public message depends on, apart from the deadline."""
    seats = [
        (
            s.name,
            s.person,
            s.level,
            s.missed,
            s.agreed_pace,
            s.vacation_until,
            s.covered,
        )
        for s in table.seats
    ]
    return (
        (table.status, table.ending, table.options, table.pace, table.invited, seats),
        (len(table.moves), table.standing_in, table.paused_at),
        (table.clock.reminded and bool(table.state), table.clock.extended, table.clock.votes),
        (table.channel_id, table.delivery.blocked, table.rewound),
        (table.invitation_only, table.ready_since, table.leavers),
    )
