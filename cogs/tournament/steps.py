"""What can happen to a tournament. Each step returns the changed tournament."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import Any

from bot.errors import Refusal
from bot.tables import lobby
from bot.tables.table import Person, Table
from cogs.tournament import scoring, seating
from data.delivery import Ping, Reason
from data.records import FORMER_PLAYER, Outcome, Seat, Terms
from data.tournaments import EVENT, Entrant, Fixture, Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase
from engines.seating import with_item
from engines.thinking import Level

MOST_ENTRANTS, MOST_GAMES = 200, 6

_TOO_LATE = {
    Stage.SIGN_UP: Phrase("This tournament has not started yet."),
    Stage.RUNNING: Phrase("Sign-up for this tournament has closed."),
    Stage.FINISHED: Phrase("This tournament is over."),
    Stage.CANCELLED: Phrase("This tournament was cancelled."),
    Stage.TOO_FEW: Phrase("This tournament was cancelled."),
}


def entrant_of(tournament: Tournament, user_id: int) -> int | None:
    """Return a person's index among the entrants, or None if they are not in or are out."""
    present = (n for n, e in enumerate(tournament.entrants) if e.user_id == user_id and not e.out)
    return next(present, None)


def has_a_stake(tournament: Tournament, person: Person) -> bool:
    """True for all who were playing when it started, even if they have left since."""
    players = (*(entrant.user_id for entrant in tournament.entrants), *tournament.erased)
    return tournament.stage is Stage.RUNNING and person.among(players)


def fewest_entrants(tournament: Tournament) -> int:
    return GAMES[tournament.game_id].player_counts[0]


def join(tournament: Tournament, person: Person) -> Tournament:
    _require(tournament, Stage.SIGN_UP)
    if entrant_of(tournament, person.id) is not None:
        raise Refusal("You have already joined this tournament.")
    if person.among(tournament.removed):
        raise Refusal("You were removed from this tournament, so you cannot join it again.")
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal("This tournament is full, with {most} players.", most=MOST_ENTRANTS)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person.id, person.name)))


def withdraw(tournament: Tournament, user_id: int) -> Tournament:
    _require(tournament, Stage.SIGN_UP, Stage.RUNNING)
    entrants, number = tournament.entrants, entrant_of(tournament, user_id)
    if number is None:
        raise Refusal("You are not playing in this tournament.")
    if tournament.stage is Stage.SIGN_UP:
        return replace(tournament, entrants=entrants[:number] + entrants[number + 1 :])
    return replace(
        tournament, entrants=with_item(entrants, number, replace(entrants[number], out=True))
    )


def remove(tournament: Tournament, unwanted: int, *, in_charge: bool) -> Tournament:
    _require_in_charge(tournament, in_charge)
    if entrant_of(tournament, unwanted) is None:
        raise Refusal("That person is not playing in this tournament.")
    return replace(withdraw(tournament, unwanted), removed=(*tournament.removed, unwanted))


def cancel(tournament: Tournament, *, in_charge: bool) -> Tournament:
    _require_in_charge(tournament, in_charge)
    return _ended(tournament, Stage.CANCELLED)


def close_sign_up(tournament: Tournament, now: float, *, in_charge: bool) -> Tournament:
    """Close the sign-up ahead of its time."""
    _require_in_charge(tournament, in_charge)
    _require(tournament, Stage.SIGN_UP)
    if len(tournament.entrants) < (fewest := fewest_entrants(tournament)):
        raise Refusal(
            "This game needs {fewest} players. Joined so far: {joined}.",
            fewest=fewest,
            joined=len(tournament.entrants),
        )
    return replace(tournament, closes_at=min(now, tournament.closes_at))


def started(tournament: Tournament) -> Tournament:
    """Draw up the fixtures. For 200 people this takes a good part of a second."""
    people = len(tournament.entrants)
    if people < fewest_entrants(tournament):
        return _ended(tournament, Stage.TOO_FEW)
    size = seating.table_size(people, GAMES[tournament.game_id].player_counts)
    tables = seating.seating(people, tournament.games_each, size, Random(tournament.id))
    return replace(tournament, stage=Stage.RUNNING, fixtures=tuple(map(Fixture, tables)))


def people_at(tournament: Tournament, fixture: int) -> list[Person | None]:
    """Return a fixture's people, with None for a computer or for anyone who is out."""
    entrants = (
        None if n is None else tournament.entrants[n] for n in tournament.fixtures[fixture].seats
    )
    return [Person(e.user_id, e.name) if e and e.user_id and not e.out else None for e in entrants]


def seated(table: Table, tournament: Tournament, fixture: int) -> Table:
    """Make a new table into that fixture's game, at its deal."""
    title = Phrase("🏆 A tournament game").stored()
    terms = Terms(
        EVENT, tournament.id, fixture, title, hints=False, holidays=False, takeovers=False
    )
    table = replace(table, seats=(), pace=tournament.pace, terms=terms)
    for person in people_at(tournament, fixture):
        if person:
            table = replace(table, seats=(*table.seats, Seat(person.name, person.id)))
        else:
            table = lobby.with_computer(table, Level.NORMAL)
    table = lobby.dealt(replace(table, options=table.game.full_options(tournament.options)))
    while table.to_move != 0:  # the seed decides who begins
        table = lobby.dealt(replace(table, seed=sha256(table.seed).digest()))
    return table


def counted(tournament: Tournament, fixture: int, result: Sequence[Outcome]) -> Tournament:
    """Give a fixture its points, once only. The last one decides the title."""
    if tournament.stage is not Stage.RUNNING or tournament.fixtures[fixture].points is not None:
        return tournament
    fixtures = with_item(
        tournament.fixtures, fixture, scoring.scored(tournament.fixtures[fixture], result)
    )
    tournament = replace(tournament, fixtures=fixtures)
    if any(fixture.points is None for fixture in fixtures):
        return tournament
    champions = (s.entrant for s in scoring.standings(tournament) if s.rank == 1 and s.points)
    return replace(_ended(tournament, Stage.FINISHED), champions=tuple(champions))


def anonymous(tournament: Tournament, user_id: int, pseudonym: int) -> Tournament:
    """The tournament without their id and name. It knows their pseudonym until it ends."""
    if tournament.is_open and entrant_of(tournament, user_id) is not None:
        tournament = withdraw(tournament, user_id)
    played = any(entrant.user_id == user_id for entrant in tournament.entrants)
    tournament = replace(
        tournament,
        organiser=pseudonym if tournament.organiser == user_id else tournament.organiser,
        entrants=tuple(
            replace(e, user_id=None, name=FORMER_PLAYER) if e.user_id == user_id else e
            for e in tournament.entrants
        ),
        removed=tuple(pseudonym if person == user_id else person for person in tournament.removed),
        erased=(*tournament.erased, pseudonym) if played else tournament.erased,
    )
    return tournament if tournament.is_open else _without_pseudonyms(tournament)


def _ended(tournament: Tournament, stage: Stage) -> Tournament:
    return _without_pseudonyms(replace(tournament, stage=stage))


def pings_of_the_end(tournament: Tournament) -> list[Ping]:
    """Call its champions, or if it is cancelled all who were playing."""
    finished, entrants = tournament.stage is Stage.FINISHED, tournament.entrants
    called = (
        [entrants[n] for n in tournament.champions]
        if finished
        else [e for e in entrants if not e.out]
    )
    reason = Reason.RESULT if finished else Reason.CANCELLED
    return [Ping(entrant.user_id, reason) for entrant in called if entrant.user_id]


def _without_pseudonyms(tournament: Tournament) -> Tournament:
    organiser = tournament.organiser if (tournament.organiser or 0) > 0 else None
    removed = tuple(person for person in tournament.removed if person > 0)
    return replace(tournament, organiser=organiser, removed=removed, erased=())


def _require(tournament: Tournament, *stages: Stage) -> None:
    if tournament.stage not in stages:
        raise Refusal(_TOO_LATE[tournament.stage])


def _require_in_charge(tournament: Tournament, in_charge: bool) -> None:
    _require(tournament, Stage.SIGN_UP, Stage.RUNNING)
    if not in_charge:
        raise Refusal(
            "Only the organiser or a moderator of this channel can do that, "
            "and not while they play in it."
        )


def exported(tournament: Tournament, user_id: int) -> dict[str, Any]:
    """Return what a tournament holds about a person."""
    facts: dict[str, Any] = {
        "tournament": tournament.name,
        "server_id": str(tournament.guild_id),
        "organiser": tournament.organiser == user_id,
        "removed": user_id in tournament.removed,
    }
    for number, entrant in enumerate(tournament.entrants):
        if entrant.user_id == user_id:
            facts |= {
                "name": entrant.name,
                "out": entrant.out,
                "champion": number in tournament.champions,
            }
            facts["points"] = [
                f.points[f.seats.index(number)]
                for f in tournament.fixtures
                if f.points and number in f.seats
            ]
    return facts
