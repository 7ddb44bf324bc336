"""Counting a finished game. Only people are rated, and only against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.tables.table import Table
from data.records import Ending, Mover, Rating, Status

_MODEL = PlackettLuce()
_LAST = 99


def ends_game(before: Table | None, table: Table) -> bool:
    """Whether this change gives a result. A game that all have resigned counts against all."""
    ended = table.status is Status.FINISHED or table.ending is Ending.DESERTED
    return ended and before is not None and before.status is Status.PLAYING


def places_of_people(table: Table) -> dict[int, int]:
    """Resigning, or leaving most of one's turns to a computer, is last."""
    engine_places, places = table.view(None).places, dict[int, int]()
    for number, seat in enumerate(table.seats):
        places |= dict.fromkeys(seat.holders, _LAST)
        turns = [m.mover for m in table.moves[seat.since :] if m.seat == number and m.ends_turn]
        absent = turns.count(Mover.STAND_IN) + turns.count(Mover.COMPUTER)
        if seat.person is not None and not turns and seat.since:
            del places[seat.person]  # took the seat over too late to play
        elif seat.person is not None and 2 * absent <= len(turns):
            places[seat.person] = engine_places[number]
    return places


def counted(table: Table, before: Mapping[int, Rating]) -> Sequence[Rating]:
    """The people's ratings after this game, given those that they had."""
    places, fresh = places_of_people(table), _MODEL.rating()
    old = [before.get(person) or Rating(person, fresh.mu, fresh.sigma) for person in places]
    new = [replace(r, games=r.games + 1, wins=r.wins + (places[r.user_id] == 1)) for r in old]
    if len(places) < 2 or set(places.values()) == {_LAST}:
        return new
    teams = _MODEL.rate(
        [[_MODEL.rating(r.mu, r.sigma)] for r in old], ranks=list(map(float, places.values()))
    )
    return [
        replace(rating, mu=skill.mu, sigma=skill.sigma, rated_games=rating.rated_games + 1)
        for rating, (skill,) in zip(new, teams, strict=True)
    ]


def shown_rating(rating: Rating) -> int:
    """A cautious estimate, which starts at 1000 and rises as it becomes surer."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))
