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
    """The fixture with points by the game's result. A game with no result gives none."""
    points: list[int | None] = [None] * len(fixture.seats)
    for outcome in result:
        if outcome.place:
            others = [other.place or inf for other in result if other is not outcome]
            earned = sum(AHEAD * (outcome.place < p) + LEVEL * (outcome.place == p) for p in others)
            points[outcome.seat] = 0 if outcome.leaving else earned
    winners = tuple(outcome.seat for outcome in result if outcome.won)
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
        for entrant, other in permutations(fixture.seats, 2):
            faced[entrant] += points[other]
    merits = {
        n: (points[n], wins[n], faced[n]) for n, e in enumerate(tournament.entrants) if not e.out
    }
    best_first = sorted(merits.values(), reverse=True)
    return sorted(
        Standing(best_first.index(merit) + 1, n, *merit, played[n]) for n, merit in merits.items()
    )
