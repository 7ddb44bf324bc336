"""Points, and the order that they give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from math import inf
from typing import NamedTuple

from data.records import Outcome
from data.tournaments import Fixture, Tournament

AHEAD, LEVEL = 2, 1  # points for each seat that one finishes ahead of, or level with


class Standing(NamedTuple):
    rank: int  # ties share
    entrant: int
    points: int
    wins: int
    opponents_points: int
    played: int


def scored(fixture: Fixture, result: Sequence[Outcome]) -> Fixture:
    """The fixture with points by the game's result. A game with no result gives none.

    Whoever has no place because it ended before their turn ties with the others who stayed.
    """
    points: list[int | None] = [None] * len(fixture.seats)
    behind = {o.seat: (bool(o.leaving), o.place or (inf if o.leaving else 1)) for o in result}
    for outcome in result:
        own, others = behind[outcome.seat], [behind[o.seat] for o in result if o is not outcome]
        if not outcome.leaving:
            points[outcome.seat] = sum(AHEAD * (own < p) + LEVEL * (own == p) for p in others)
        elif outcome.place:
            points[outcome.seat] = 0
    winners = tuple(seat for seat, own in behind.items() if own == (False, 1))
    return replace(fixture, points=tuple(points), winners=winners)


def standings(tournament: Tournament) -> list[Standing]:
    """Rank those still in by points, then by wins, then by their opponents' points."""
    points, wins, played = Counter[int | None](), Counter[int | None](), Counter[int | None]()
    over = [f for f in tournament.fixtures if any(p is not None for p in f.points or ())]
    for fixture in over:
        for seat, (entrant, gained) in enumerate(
            zip(fixture.seats, fixture.points or (), strict=True)
        ):
            points[entrant] += gained or 0
            wins[entrant] += seat in fixture.winners
            played[entrant] += gained is not None
    del points[None]  # computers are not ranked
    faced = Counter[int | None]()
    for fixture in over:
        seats = zip(fixture.seats, fixture.points or (), strict=True)
        for (entrant, gained), (other, _) in permutations(seats, 2):
            faced[entrant] += 0 if gained is None else points[other]
    merits = {
        n: (points[n], wins[n], faced[n]) for n, e in enumerate(tournament.entrants) if not e.out
    }
    best_first = sorted(merits.values(), reverse=True)
    return sorted(
        Standing(best_first.index(merit) + 1, n, *merit, played[n]) for n, merit in merits.items()
    )
