"""What a change of a tournament gives people to hear of, and what it does to its post."""

from collections.abc import Iterator

from cogs.tournament import steps
from data.delivery import Delivery, Notice, Ping, Reason
from data.tournaments import Stage, Tournament


def after_step(
    delivery: Delivery, before: Tournament, tournament: Tournament, now: float
) -> Delivery:
    delivery = delivery.raising(_pings(before, tournament), now)
    delivery = delivery.without(lambda notice: not _stands(tournament, notice))
    has_finished = before.is_open and tournament.stage is Stage.FINISHED
    break_begins = tournament.awaits_seating and not before.awaits_seating
    return delivery.buried() if has_finished or break_begins else delivery.outdated()


def _pings(before: Tournament, tournament: Tournament) -> Iterator[Ping]:
    if not before.is_open:
        return
    yield from (Ping(p, Reason.REMOVED) for p in tournament.removed[len(before.removed) :])
    counted = tournament.fixtures != before.fixtures
    for number, entrant in enumerate(tournament.entrants):
        if entrant.user_id is None or entrant.out:
            continue
        if number in tournament.champions:
            yield Ping(entrant.user_id, Reason.RESULT)
        elif tournament.stage in (Stage.CANCELLED, Stage.TOO_FEW):
            yield Ping(entrant.user_id, Reason.CANCELLED)
        elif counted and entrant.resting and not before.entrants[number].resting:
            yield Ping(entrant.user_id, Reason.SILENT)


def _stands(tournament: Tournament, notice: Notice) -> bool:
    entrant = steps.entrant_of(tournament, notice.person)
    if notice.reason in (Reason.INVITED, Reason.SEATS):
        return tournament.stage is Stage.SIGN_UP and entrant is None
    if notice.reason is Reason.SILENT:
        resting = entrant is not None and tournament.entrants[entrant].resting
        return resting and tournament.is_open and tournament.has_more_rounds
    return True
