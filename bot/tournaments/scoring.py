"""Points, and the order that they give."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import inf
from typing import NamedTuple

from bot.tables.results import Part, outcomes
from bot.tables.table import Table
from data.records import Status
from data.tournament_records import Fixture, Tournament

AHEAD, LEVEL = 2, 1  # points for each seat that one finishes ahead of, or level with


class Standing(NamedTuple):
    rank: int  # ties share
    entrant: int
    points: int
    wins: int
    opponents_points: int
    played: int


def scored(fixture: Fixture, table: Table | None) -> Fixture:
    """Whoever resigned, was removed or stayed away scores nothing, and counts as last.

    A game with no result is a draw among the others. Without its table, it is one among all.
    """
    seats = range(len(fixture.seats))
    finished = table is not None and table.status is Status.FINISHED
    places: list[float] = list(table.view(None).places) if table and finished else [1] * len(seats)
    for seat in _forfeited(table) if table else ():
        places[seat] = inf
    points = tuple(
        0
        if place == inf
        else sum(AHEAD if place < p else LEVEL * (place == p) for p in places) - LEVEL
        for place in places
    )
    winners = tuple(seat for seat in seats if finished and places[seat] == min(places) < inf)
    return replace(fixture, points=points, winners=winners)


def _forfeited(table: Table) -> set[int]:
    """In a game that was cut short, someone may not have had to look yet."""
    played = {outcome.seat for outcome in outcomes(table) if outcome.part is Part.PLAYED}
    if table.status is not Status.FINISHED:
        played |= {n for n, seat in enumerate(table.seats) if seat.person and not seat.missed}
    return {n for n, seat in enumerate(table.seats) if seat.holders or seat.erased} - played


def standings(tournament: Tournament) -> list[Standing]:
    """By points, then wins, then the points of one's opponents. Those who are out are not in it."""
    points, wins, played = Counter[int | None](), Counter[int | None](), Counter[int | None]()
    over = [fixture for fixture in tournament.fixtures if fixture.points is not None]
    for fixture in over:
        for seat, (entrant, gained) in enumerate(
            zip(fixture.seats, fixture.points or (), strict=True)
        ):
            points[entrant] += gained
            wins[entrant] += seat in fixture.winners
            played[entrant] += 1
    del points[None]  # computers are not ranked
    faced = Counter[int | None]()
    for fixture in over:
        for entrant, other in permutations(fixture.seats, 2):
            faced[entrant] += points[other]
    merits = {
        n: (points[n], wins[n], faced[n]) for n, e in enumerate(tournament.entrants) if not e.out
    }
    best_first = sorted(merits.values(), reverse=True)
    return sorted(
        Standing(best_first.index(merit) + 1, n, *merit, played[n]) for n, merit in merits.items()
    )
