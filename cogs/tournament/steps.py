"""What can happen to a tournament. Each step returns the changed tournament."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import Any

from bot.errors import Refusal
from bot.tables import lobby
from bot.tables.table import Person, Table
from cogs.tournament import scoring, seating
from data.records import FORMER_PLAYER, Leaving, Outcome, Seat, Terms
from data.tournaments import EVENT, Entrant, Fixture, Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase
from engines.seating import with_item
from engines.thinking import Level

MOST_ENTRANTS, MOST_GAMES = 200, 6
BREAK_SECONDS = 120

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
    """True for all who have joined. Once it has started, that lasts even if they leave."""
    players = (*(entrant.user_id for entrant in tournament.entrants), *tournament.erased)
    return tournament.is_open and person.among(players)


def fewest_entrants(tournament: Tournament) -> int:
    return 2 if tournament.in_rounds else GAMES[tournament.game_id].player_counts[0]


def game_of(tournament: Tournament) -> str:
    """Return the id of the game that is being played, or is to be seated next."""
    if not tournament.varied:
        return tournament.game_id
    return list(GAMES)[(tournament.round - (not tournament.awaits_seating)) % len(GAMES)]


def options_of(tournament: Tournament, game_id: str) -> Mapping[str, Any]:
    if not tournament.varied:
        return tournament.options
    return {GAMES[game_id].length.name: GAMES[game_id].length_named(tournament.varied)}


def join(tournament: Tournament, person: Person) -> Tournament:
    """Enter a person, or bring them back for the next round."""
    _require(tournament, Stage.SIGN_UP, *([Stage.RUNNING] if tournament.has_more_rounds else []))
    if (number := entrant_of(tournament, person.id)) is not None:
        if not tournament.entrants[number].resting:
            raise Refusal("You have already joined this tournament.")
        return _with_entrant(tournament, number, resting=False)
    if person.among(tournament.removed):
        raise Refusal("You were removed from this tournament, so you cannot join it again.")
    if has_a_stake(tournament, person):
        raise Refusal("You have withdrawn from this tournament, so you cannot join it again.")
    if person.among(tournament.judges):
        raise Refusal("You have removed a player from this tournament, so you cannot play in it.")
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal("This tournament is full, with {most} players.", most=MOST_ENTRANTS)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person.id, person.name)))


def withdraw(tournament: Tournament, user_id: int, *, for_good: bool = True) -> Tournament:
    """Take a person out. Unless it is for good, they only sit out the rounds to come."""
    _require(tournament, Stage.SIGN_UP, Stage.RUNNING)
    entrants, number = tournament.entrants, entrant_of(tournament, user_id)
    if number is None:
        raise Refusal("You are not playing in this tournament.")
    if tournament.stage is Stage.SIGN_UP:
        return replace(tournament, entrants=entrants[:number] + entrants[number + 1 :])
    return _with_entrant(tournament, number, out=for_good, resting=not for_good)


def _with_entrant(tournament: Tournament, number: int, **changes: Any) -> Tournament:
    entrant = replace(tournament.entrants[number], **changes)
    return replace(tournament, entrants=with_item(tournament.entrants, number, entrant))


def remove(tournament: Tournament, unwanted: int, manager: Person | None) -> Tournament:
    judge = _require_manager(tournament, manager, impartial=True)
    if entrant_of(tournament, unwanted) is None:
        raise Refusal("That person is not playing in this tournament.")
    removed, judges = (*tournament.removed, unwanted), tuple({*tournament.judges, judge.id})
    return replace(withdraw(tournament, unwanted), removed=removed, judges=judges)


def cancel(tournament: Tournament, manager: Person | None) -> Tournament:
    _require_manager(tournament, manager, impartial=tournament.stage is Stage.RUNNING)
    return ended(tournament, Stage.CANCELLED)


def close_sign_up(tournament: Tournament, now: float, manager: Person | None) -> Tournament:
    """Close the sign-up ahead of its time."""
    _require_manager(tournament, manager, impartial=False)
    _require(tournament, Stage.SIGN_UP)
    if len(tournament.entrants) < (fewest := fewest_entrants(tournament)):
        raise Refusal(
            "This game needs {fewest} players. Joined so far: {joined}.",
            fewest=fewest,
            joined=len(tournament.entrants),
        )
    return replace(tournament, closes_at=min(now, tournament.closes_at))


def end_early(tournament: Tournament, manager: Person | None) -> Tournament:
    """Let no more rounds start. The games that are running are played out, and count."""
    own = entrant_of(tournament, _require_manager(tournament, manager, impartial=False).id)
    _require(tournament, Stage.RUNNING)
    if own in _leaders(tournament):
        raise Refusal("You are in the lead, so that is for a moderator who is not.")
    if not tournament.has_more_rounds:
        raise Refusal("This is the last round already.")
    tournament = replace(tournament, ended_early=True)
    return _finished(tournament) if tournament.awaits_seating else tournament


def next_season(last: Tournament, person: Person, manager: Person | None) -> Tournament:
    """Draft a tournament with the same terms, which this person has joined if they played."""
    _require(last, Stage.FINISHED)
    if not ((played := entrant_of(last, person.id) is not None) or manager):
        raise Refusal("Only its players or its organiser can run it again. Try `/tournament`.")
    terms = ("guild_id", "game_id", "options", "varied", "pace", "games_each", "sign_up_hours")
    return Tournament(
        **{name: getattr(last, name) for name in terms},
        name=f"{last.name.removesuffix(f' #{last.season}')} #{last.season + 1}",
        season=last.season + 1,
        follows=last.id,
        entrants=(Entrant(person.id, person.name),) if played else (),
    )


def started(tournament: Tournament) -> Tournament:
    """Draw up the fixtures, or the next round's. For 200 people this takes much of a second."""
    entrants, counts = tournament.entrants, GAMES[game_of(tournament)].player_counts
    rng = Random(tournament.id + tournament.round)
    rank = {standing.entrant: standing.rank for standing in scoring.standings(tournament)}
    present = [n for n in rng.sample(list(rank), len(rank)) if not entrants[n].resting]
    if len(present) < fewest_entrants(tournament):
        return _finished(tournament) if tournament.round else ended(tournament, Stage.TOO_FEW)
    if tournament.in_rounds:
        earlier = [fixture.seats for fixture in tournament.fixtures]
        tables = seating.round_seating(sorted(present, key=rank.__getitem__), earlier, counts, rng)
        tournament = replace(tournament, round=tournament.round + 1)
    else:
        size = seating.table_size(len(entrants), counts)
        tables = seating.seating(len(entrants), tournament.games_each, size, rng)
    fixtures = (*tournament.fixtures, *map(Fixture, tables))
    return replace(tournament, stage=Stage.RUNNING, fixtures=fixtures)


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
    options = table.game.full_options(options_of(tournament, table.game_id))
    table = lobby.dealt(replace(table, options=options))
    while table.to_move != 0:  # the seed decides who begins
        table = lobby.dealt(replace(table, seed=sha256(table.seed).digest()))
    return table


def gone_silent(table: Table) -> list[int]:
    """Return those who missed their last turn of a game, and the one before or most others."""
    missed_most = {outcome.person for outcome in table.result if outcome.leaving is Leaving.MISSED}
    last_missed = ((n, seat.person) for n, seat in enumerate(table.seats) if seat.missed)
    return [p for n, p in last_missed if p and (table.away(n) or p in missed_most)]


def counted(
    tournament: Tournament,
    fixture: int,
    result: Sequence[Outcome],
    silent: Collection[int] = (),
    now: float = 0,
) -> Tournament:
    """Give a fixture its points, once only. The last one begins a break, or decides the title."""
    if tournament.stage is not Stage.RUNNING or tournament.fixtures[fixture].points is not None:
        return tournament
    scored = scoring.scored(tournament.fixtures[fixture], result)
    tournament = replace(tournament, fixtures=with_item(tournament.fixtures, fixture, scored))
    if not tournament.has_more_rounds:
        return _finished(tournament) if tournament.awaits_seating else tournament
    entrants = (replace(e, resting=e.resting or e.user_id in silent) for e in tournament.entrants)
    return replace(tournament, entrants=tuple(entrants), closes_at=now + BREAK_SECONDS)


def _finished(tournament: Tournament) -> Tournament:
    return replace(ended(tournament, Stage.FINISHED), champions=_leaders(tournament))


def _leaders(tournament: Tournament) -> tuple[int, ...]:
    return tuple(s.entrant for s in scoring.standings(tournament) if s.rank == 1 and s.points)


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
        judges=tuple(pseudonym if person == user_id else person for person in tournament.judges),
        erased=(*tournament.erased, pseudonym) if played else tournament.erased,
    )
    return tournament if tournament.is_open else ended(tournament, tournament.stage)


def ended(tournament: Tournament, stage: Stage) -> Tournament:
    """End a tournament, which then needs no pseudonyms."""
    organiser = tournament.organiser if (tournament.organiser or 0) > 0 else None
    tournament = replace(tournament, stage=stage, organiser=organiser, judges=(), erased=())
    return replace(tournament, removed=tuple(p for p in tournament.removed if p > 0))


def _require(tournament: Tournament, *stages: Stage) -> None:
    if tournament.stage not in stages:
        raise Refusal(_TOO_LATE[tournament.stage])


def _require_manager(tournament: Tournament, manager: Person | None, *, impartial: bool) -> Person:
    _require(tournament, Stage.SIGN_UP, Stage.RUNNING)
    if manager is None:
        raise Refusal("Only the organiser or a moderator of this channel can do that.")
    if impartial and has_a_stake(tournament, manager):
        raise Refusal("You play in this tournament, so that is for a moderator who does not.")
    return manager


def exported(tournament: Tournament, user_id: int) -> dict[str, Any]:
    """Return what a tournament holds about a person."""
    facts: dict[str, Any] = {
        "tournament": tournament.name,
        "server_id": str(tournament.guild_id),
        "organiser": tournament.organiser == user_id,
        "removed": user_id in tournament.removed,
        "removed_another": user_id in tournament.judges,
    }
    for number, entrant in enumerate(tournament.entrants):
        if entrant.user_id == user_id:
            facts |= {
                "name": entrant.name,
                "out": entrant.out,
                "resting": entrant.resting,
                "champion": number in tournament.champions,
            }
            facts["points"] = [
                f.points[f.seats.index(number)]
                for f in tournament.fixtures
                if f.points and number in f.seats
            ]
    return facts
