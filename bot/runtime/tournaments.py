"""The tournament service: every change of a tournament, and of its tables on its behalf."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.runtime.tables import Tables
from bot.tables import presence
from bot.tables.clock import SLACK
from bot.tables.table import Person, Table
from bot.tournaments import steps
from data.records import Ending
from data.store import Store
from data.tournament_records import Stage, Tournament
from engines.phrases import Phrase

Step = Callable[[Tournament], Tournament]

MOST_IN_A_SERVER = 5


class UnknownTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("This tournament no longer exists."))


class Tournaments:
    """What is left to do is worked out from what is stored, so any step can be cut short."""

    def __init__(self, store: Store, tables: Tables, now: Callable[[], float]) -> None:
        self._store = store.tournaments
        self._tables = tables
        self._now = now
        self._lock = asyncio.Lock()  # one for all, since their changes are few
        self._listeners: list[Callable[[int], None]] = []
        self.unsettled = self._store.unsettled

    def on_change(self, listener: Callable[[int], None]) -> None:
        self._listeners.append(listener)

    async def create(self, draft: Tournament, organiser: Person) -> Tournament:
        async with self._lock:
            running = [t for t in await self._store.of_server(draft.guild_id) if t.is_open]
            if organiser.among([tournament.organiser for tournament in running]):
                raise Refusal("You are organising a tournament here already. It must end first.")
            if len(running) >= MOST_IN_A_SERVER:
                raise Refusal(
                    "This server has {most} tournaments, which is the limit.", most=MOST_IN_A_SERVER
                )
            # As a table's id, it follows the clock.
            number = max(int(self._now() * 1000), await self._store.highest_id() + 1)
            return await self._save(replace(draft, id=number))

    async def get(self, tournament_id: int) -> Tournament:
        if (tournament := await self._store.load(tournament_id)) is None:
            raise UnknownTournament
        return tournament

    async def change(self, tournament_id: int, step: Step) -> Tournament:
        """A step that shows on its message."""
        return await self.note(tournament_id, partial(_revised, step))

    async def note(self, tournament_id: int, step: Step) -> Tournament:
        async with self._lock:
            before = await self.get(tournament_id)
            return before if (after := step(before)) == before else await self._save(after)

    async def start_if_due(self, tournament_id: int) -> Tournament:
        async with self._lock:
            tournament = await self.get(tournament_id)
            if tournament.stage is not Stage.SIGN_UP or tournament.closes_at > self._now() + SLACK:
                return tournament
            return await self._save(await asyncio.to_thread(_revised, steps.started, tournament))

    async def lacks_table(self, tournament: Tournament) -> bool:
        """Of the fixture that is next to be opened. It needs none if it is counted or deserted."""
        number = tournament.opened
        if tournament.fixtures[number].points or not any(steps.people_at(tournament, number)):
            return False
        return number not in await self._store.tables_of(tournament.id)

    async def open_next(
        self, tournament_id: int, channel_id: int, parent_id: int | None
    ) -> Tournament:
        async with self._lock:
            tournament = await self.get(tournament_id)
            if tournament.stage is not Stage.RUNNING:
                return tournament
            number = tournament.opened
            if await self.lacks_table(tournament):
                host = next(filter(None, steps.people_at(tournament, number)))

                def prepare(table: Table) -> Table:
                    return steps.seated(replace(table, parent_id=parent_id), tournament, number)

                await self._tables.open(
                    tournament.game_id, host, tournament.guild_id, channel_id, prepare
                )
            # The lines that tell the channel of the new threads have pushed its message up.
            buried = tournament.buried or number + 1 == len(tournament.fixtures)
            return await self._save(replace(tournament, opened=number + 1, buried=buried))

    async def catch_up(self, tournament: Tournament) -> Tournament:
        """Bring its tables into line with it, and count those that have ended."""
        tables = await self._store.tables_of(tournament.id)
        for number, fixture in enumerate(tournament.fixtures):
            table_id, running = tables.get(number, (0, False))
            if running:
                with suppress(Refusal):  # it has just been set aside
                    await self._enforce(tournament, number, table_id)
            elif number < tournament.opened and fixture.points is None:
                result = [o for table in await self._tables.each([table_id]) for o in table.result]
                await self.change(
                    tournament.id, partial(steps.counted, fixture=number, result=result)
                )
        return await self.get(tournament.id)

    async def tables_of(self, tournament: Tournament, entrant: int | None) -> list[Table]:
        if entrant is None:
            return []
        tables = await self._store.tables_of(tournament.id)
        theirs = (n for n, fixture in enumerate(tournament.fixtures) if entrant in fixture.seats)
        return await self._tables.each(tables[number][0] for number in theirs if number in tables)

    async def won_by(self, guild_id: int, user_id: int) -> list[Tournament]:
        return [
            tournament
            for tournament in await self._store.of_server(guild_id)
            if any(tournament.entrants[n].user_id == user_id for n in tournament.champions)
        ]

    async def naming(self, user_id: int) -> list[Tournament]:
        found = await self._store.perhaps_naming(user_id)
        return [
            t
            for t in found
            if user_id in (t.organiser, *t.removed, *(e.user_id for e in t.entrants))
        ]

    async def _enforce(self, tournament: Tournament, number: int, table_id: int) -> None:
        for index in tournament.fixtures[number].seats:
            entrant = None if index is None else tournament.entrants[index]
            if entrant and entrant.out and entrant.user_id:
                leave = (
                    presence.remove if entrant.user_id in tournament.removed else presence.withdraw
                )
                await self._tables.change(table_id, partial(leave, user_id=entrant.user_id))
        if tournament.stage is not Stage.RUNNING:
            await self._tables.change(table_id, _called_off)

    async def _save(self, tournament: Tournament) -> Tournament:
        await self._store.save(tournament)
        for listener in self._listeners:
            listener(tournament.id)
        return tournament


def _revised(step: Step, before: Tournament) -> Tournament:
    after = step(before)
    return before if after == before else replace(after, revision=before.revision + 1)


def _called_off(table: Table) -> Table:
    return table.closed(Ending.CALLED_OFF) if table.is_open else table
