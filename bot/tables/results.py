"""Counting a finished game. Only people are rated, and only against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.tables.table import Table
from data.records import Ending, Mover, Rating, RatingChange, Status

# Plackett-Luce, the library's first choice, lets third place gain more than two who tie for first.
_MODEL = BradleyTerryFull()
_LAST = 99


class Part(Enum):
    """How much of a game someone played."""

    PLAYED = auto()
    RESIGNED = auto()
    REMOVED = auto()  # not counted, or a moderator could remove an opponent for the rating
    MISSED_MOST = auto()
    NEVER_LOOKED = auto()
    TOO_LATE = auto()  # took a seat over, and never moved


class Outcome(NamedTuple):
    """The table's result, the stats and the ratings all come from these."""

    person: int
    seat: int
    part: Part


def ends_game(before: Table | None, table: Table) -> bool:
    """Whether this change gives a result. A game that all have resigned counts against all."""
    ended = table.status is Status.FINISHED or table.ending is Ending.DESERTED
    return ended and before is not None and before.status is Status.PLAYING


def outcomes(table: Table) -> list[Outcome]:
    return [
        Outcome(person, number, _part(table, number, person))
        for number, seat in enumerate(table.seats)
        for person in seat.holders
    ]


def _part(table: Table, number: int, person: int) -> Part:
    seat = table.seats[number]
    if person in table.removed:
        return Part.REMOVED
    if person not in table.looked:
        return Part.NEVER_LOOKED
    if person != seat.person:
        return Part.RESIGNED
    turns = [m.mover for m in table.moves[seat.since :] if m.seat == number and m.ends_turn]
    if seat.since and not turns:
        return Part.TOO_LATE
    missed = turns.count(Mover.STAND_IN) + turns.count(Mover.COMPUTER)
    return Part.MISSED_MOST if 2 * missed > len(turns) else Part.PLAYED


def places_of_people(table: Table) -> dict[int, int]:
    """Resigning, or missing most of one's turns, is last. Those left out are not counted."""
    places = {}
    for person, seat, part in outcomes(table):
        if part is Part.PLAYED:
            places[person] = table.view(None).places[seat]
        elif part in (Part.RESIGNED, Part.MISSED_MOST):
            places[person] = _LAST
    return places


def counted(
    places: Mapping[int, int], before: Mapping[int, Rating]
) -> tuple[Sequence[Rating], Sequence[RatingChange]]:
    """The people's ratings after a game, given those that they had, and any changes."""
    fresh = _MODEL.rating()
    old = [before.get(person) or Rating(person, fresh.mu, fresh.sigma) for person in places]
    new = [replace(r, games=r.games + 1, wins=r.wins + (places[r.user_id] == 1)) for r in old]
    if len(places) < 2 or set(places.values()) == {_LAST}:
        return new, ()
    teams = _MODEL.rate(
        [[_MODEL.rating(r.mu, r.sigma)] for r in old], ranks=list(map(float, places.values()))
    )
    new = [
        replace(rating, mu=skill.mu, sigma=skill.sigma, rated_games=rating.rated_games + 1)
        for rating, (skill,) in zip(new, teams, strict=True)
    ]
    pairs = zip(old, new, strict=True)
    return new, [
        RatingChange(was.user_id, shown_rating(was), shown_rating(now)) for was, now in pairs
    ]


def shown_rating(rating: Rating) -> int:
    """A cautious estimate, which starts at 1000 and rises as it becomes surer."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))
