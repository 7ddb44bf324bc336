"""Tournaments, each stored as one JSON document. A new field therefore needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from data.database import Queries, Statement
from data.records import Ending, Pace

EVENT = "tournament"  # in the terms of its tables


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too few"


@dataclass(frozen=True)
class Entrant:
    user_id: int | None  # None once they have had their data deleted
    name: str
    out: bool = False  # withdrawn or removed, after sign-up
    resting: bool = False  # they sit out the rounds to come, and keep their points

    @property
    def person(self) -> int | None:
        return self.user_id


@dataclass(frozen=True)
class Fixture:
    """One game. Each seat has an entrant's index, or None for a computer. The first begins."""

    seats: tuple[int | None, ...]
    # Set once the game is over. A seat has None if the game does not count for it.
    points: tuple[int | None, ...] | None = None
    winners: tuple[int, ...] = ()  # seats


@dataclass(frozen=True, kw_only=True)
class Tournament:
    id: int = 0
    guild_id: int
    channel_id: int = 0
    parent_id: int | None = None  # of its channel, if that is a public thread
    organiser: int | None = None  # an id or a pseudonym
    name: str
    game_id: str
    options: Mapping[str, Any]
    varied: str = ""  # the games' length, if each round has the catalog's next game
    pace: Pace
    games_each: int
    sign_up_hours: int = 24
    season: int = 1
    follows: int | None = None  # the id of the season before
    closes_at: float = 0  # when its sign-up ends, or its break between two rounds
    round: int = 0  # the latest that has been seated, if it has rounds
    ended_early: bool = False  # no round is to follow that one
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    removed: tuple[int, ...] = ()  # ids or pseudonyms, which cannot join again
    judges: tuple[int, ...] = ()  # the same, for having removed someone
    erased: tuple[int, ...] = ()  # pseudonyms of its deleted players, while it runs
    fixtures: tuple[Fixture, ...] = ()
    champions: tuple[int, ...] = ()  # entrants
    settled: bool = False  # it is over, and nothing is left to do

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def in_rounds(self) -> bool:
        """True for a game night. Release 0.3.0 began all games at once, even live ones."""
        return self.pace is Pace.LIVE and bool(self.round or not self.fixtures)

    @property
    def has_more_rounds(self) -> bool:
        return self.in_rounds and self.round < self.games_each and not self.ended_early

    @property
    def awaits_seating(self) -> bool:
        """True during sign-up, and between two rounds."""
        return self.is_open and all(fixture.points is not None for fixture in self.fixtures)

    @property
    def people(self) -> set[int]:
        """Everyone whose id it holds."""
        named = self.organiser, *self.removed, *self.judges, *(e.user_id for e in self.entrants)
        return {person for person in named if person and person > 0}


class TableOfFixture(NamedTuple):
    id: int
    running: bool


_decode = msgspec.json.Decoder(Tournament).decode


class TournamentStore(Queries):
    def saving(self, tournament: Tournament) -> Statement:
        document = msgspec.json.encode(tournament).decode()
        row = [tournament.id, tournament.guild_id, tournament.settled, document]
        return "REPLACE INTO tournaments VALUES (?, ?, ?, ?)", row

    async def load(self, tournament_id: int) -> Tournament | None:
        return next(iter(await self._where("id = ?", tournament_id)), None)

    async def unsettled(self) -> list[Tournament]:
        return await self._where("NOT settled")

    async def of_server(self, guild_id: int) -> list[Tournament]:
        """Return a server's tournaments, newest first."""
        return await self._where("guild_id = ? ORDER BY id DESC", guild_id)

    async def perhaps_naming(self, user_id: int) -> list[Tournament]:
        """Return the tournaments that name a person, and any in which those digits merely occur."""
        return await self._where("instr(document, ?)", str(user_id))

    async def people(self) -> set[int]:
        return {person for each in await self._where("1") for person in each.people}

    async def highest_id(self) -> int:
        ((highest,),) = await self.database.rows("SELECT coalesce(max(id), 0) FROM tournaments")
        return int(highest)

    async def tables_of(self, tournament_id: int) -> dict[int, TableOfFixture]:
        """The tables that have been opened, by their fixtures' numbers."""
        rows = await self.database.rows(
            "SELECT event_game, id, status = 'playing' AND blocked IS NOT 'broken' FROM tables"
            " WHERE event = ? AND event_id = ?",
            [EVENT, tournament_id],
        )
        return {
            fixture: TableOfFixture(table_id, bool(running)) for fixture, table_id, running in rows
        }

    async def was_moderated(self, tournament_id: int) -> bool:
        """True if anyone has been removed from one of its tables, or a moderator has ended one."""
        sql = "SELECT removed != '[]' OR ending = ? FROM tables WHERE event = ? AND event_id = ?"
        return any(await self._column(sql, Ending.MODERATED, EVENT, tournament_id))

    async def _where(self, condition: str, *values: object) -> list[Tournament]:
        sql = f"SELECT document FROM tournaments WHERE {condition}"
        return [_decode(document) for document in await self._column(sql, *values)]
