"""Deciding a game's result. It is stored with the table, and every screen reads it from there.

A person takes a place by a move of their own in the seat that they were dealt, or else by leaving
once they have seen their cards. So nobody gains without playing, and nobody escapes a loss.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from bot.tables.table import Table
from data.records import Ending, Leaving, Mover, Outcome, Status
from engines.seating import ranked

_CAME_AND_WENT, _LEFT, _MISSED_MOST, _STAYED = range(4)


class _Finisher(NamedTuple):
    outcome: Outcome
    merit: tuple[int, int]  # higher is better
    played: bool


def decided(table: Table) -> tuple[Outcome, ...]:
    """The outcomes at a table that has just ended, best first. Empty if it has no result."""
    if table.rewound or table.state is None:
        return ()
    everyone = [*_at_the_table(table), *_gone(table)]
    players = sorted((f for f in everyone if f.played), key=lambda f: f.merit, reverse=True)
    has_winner = table.status is Status.FINISHED or table.ending is Ending.FORFEITED
    if not has_winner and not any(player.outcome.leaving for player in players):
        return ()
    merits = [player.merit for player in players]
    # Whoever has left is not first, even if the game counts for none of those who stayed.
    uncounted = any(not (f.played or f.outcome.left) for f in everyone)
    ahead = uncounted and all(player.outcome.leaving for player in players)
    places = [place + ahead for place in ranked(merits)]
    return (
        *(f.outcome._replace(place=place) for f, place in zip(players, places, strict=True)),
        *(f.outcome for f in everyone if not f.played),
    )


def _at_the_table(table: Table) -> Iterator[_Finisher]:
    """Yield those who hold seats at the end. A computer in a leaver's seat takes no place."""
    places = table.view(None).places
    for number, seat in enumerate(table.seats):
        if table.leaver_of(number):
            continue
        outcome = Outcome(seat.person, seat.name, number, None, anonymous=seat.anonymous)
        merit = _STAYED, -places[number] if places else 0
        if not seat.person:
            moved = any(move.seat == number for move in table.moves)
            yield _Finisher(outcome, merit, moved or not table.people)
            continue
        missed = _turns_missed(table, number, seat.person)
        moved = bool(table.own_moves(seat.person))
        earned = moved and not table.took_over(outcome)
        most, forfeited = 2 * sum(missed) > len(missed), table.ending is Ending.FORFEITED
        # Whoever is left alone has won, however many turns they had missed.
        if (earned and forfeited) or not (most or (missed and not moved)):
            yield _Finisher(outcome, merit, earned)
            continue
        lost = most and seat.person in table.pressed and not forfeited  # excused turns cost nothing
        tier = _CAME_AND_WENT if table.took_over(outcome) else _MISSED_MOST
        yield _Finisher(outcome._replace(leaving=Leaving.MISSED), (tier, 0), lost)


def _gone(table: Table) -> Iterator[_Finisher]:
    for leaver in reversed(table.leavers):
        outcome = Outcome(leaver.person, leaver.name, leaver.seat, None, leaver.leaving)
        outcome = outcome._replace(anonymous=leaver.person is None)
        tier = _CAME_AND_WENT if table.took_over(outcome) else _LEFT
        yield _Finisher(outcome, (tier, leaver.order), leaver.played)


def _turns_missed(table: Table, seat: int, person: int) -> list[bool]:
    """Say for each of the seat's turns since this person first sat down whether they missed it."""
    earlier = takewhile(lambda stint: stint.person != person, table.seats[seat].stints)
    start = max((stint.until for stint in earlier), default=0)
    return [
        move.mover in (Mover.STAND_IN, Mover.COMPUTER) or table.holder(seat, number) != person
        for number, move in enumerate(table.moves[start:], start)
        if move.seat == seat and move.ends_turn
    ]
