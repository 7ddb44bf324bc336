"""The tournament service: every change of a tournament, and of its tables on its behalf."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.runtime.outbox import Outbox
from bot.runtime.restoring import Witness
from bot.runtime.tables import Tables
from bot.tables import presence
from bot.tables.clock import SLACK
from bot.tables.hours import HOUR
from bot.tables.table import Person, Table
from cogs.tournament import steps, subject
from data.delivery import Delivery, Key, Ping
from data.errors import StorageError
from data.records import Ending
from data.store import Store
from data.tournaments import EVENT, Stage, Tournament, TournamentStore
from engines.phrases import Phrase

Step = Callable[[Tournament], Tournament]

MOST_IN_A_SERVER = 5
LONGEST_SIGN_UP = 14 * 24  # hours


class UnknownTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Phrase("This tournament no longer exists."))


class Tournaments:
    """Changes tournaments. All work follows from what is stored, so any of it can be cut short."""

    def __init__(
        self, store: Store, tables: Tables, outbox: Outbox, now: Callable[[], float]
    ) -> None:
        self.store = TournamentStore(store.database)
        self.after_commit: Callable[[int], None] = lambda tournament_id: None
        self._tables = tables
        self._outbox, self._database = outbox, store.database
        self._now = now
        self._lock = asyncio.Lock()  # one for all, since their changes are few

    async def require_room(self, draft: Tournament, organiser: Person) -> None:
        others = await self.store.of_server(draft.guild_id)
        held = (t for t in others if t.stage not in (Stage.CANCELLED, Stage.TOO_FEW))
        if draft.follows and any(tournament.follows == draft.follows for tournament in held):
            raise Refusal("Its next season has been opened already.")
        running = [tournament for tournament in others if tournament.is_open]
        if organiser.among([tournament.organiser for tournament in running]):
            raise Refusal("You are organising a tournament here already. It must end first.")
        if len(running) >= MOST_IN_A_SERVER:
            raise Refusal(
                "This server has {most} tournaments, which is the limit.", most=MOST_IN_A_SERVER
            )

    async def create(self, draft: Tournament, organiser: Person, pings: Sequence[Ping]) -> None:
        async with self._lock:
            await self.require_room(draft, organiser)
            # As a table's id, it follows the clock.
            number = max(int(self._now() * 1000), await self.store.highest_id() + 1)
            await self._save(replace(draft, id=number), draft, pings)

    async def get(self, tournament_id: int) -> Tournament:
        if (tournament := await self.store.load(tournament_id)) is None:
            raise UnknownTournament
        return tournament

    async def change(self, tournament_id: int, step: Step, *, shows: bool = True) -> Tournament:
        """Take a step, which has the tournament's message edited if it `shows`."""
        async with self._lock:
            before = await self.get(tournament_id)
            if (after := step(before)) == before:
                return before
            return await self._save(after, before if shows else None)

    async def start_if_due(self, tournament_id: int) -> Tournament:
        async with self._lock:
            tournament = await self.get(tournament_id)
            if not tournament.awaits_seating:
                return tournament
            wait = steps.BREAK_SECONDS if tournament.round else tournament.sign_up_hours * HOUR
            longest = wait if tournament.round else LONGEST_SIGN_UP * HOUR
            if tournament.closes_at > self._now() + longest + HOUR:  # the date has been wrong
                mended = replace(tournament, closes_at=self._now() + wait)
                return await self._save(mended, tournament)
            if tournament.closes_at > self._now() + SLACK:
                return tournament
            return await self._save(await asyncio.to_thread(steps.started, tournament), tournament)

    async def catch_up(self, tournament: Tournament) -> list[int]:
        """Count its ended games, and take leavers out of the rest. Returns the fixtures to open."""
        tables, unopened = await self.store.tables_of(tournament.id), []
        for number, fixture in enumerate(tournament.fixtures):
            table = tables.get(number)
            if table and table.running:
                with suppress(Refusal):  # it has just been set aside
                    await self._enforce(tournament, number, table.id)
            elif fixture.points is not None or tournament.stage is not Stage.RUNNING:
                continue
            elif not table and any(steps.people_at(tournament, number)):
                unopened.append(number)
            else:
                ended = await self._tables.each([table.id] if table else [])
                result, silent = (
                    (ended[0].result, steps.gone_silent(ended[0])) if ended else ((), [])
                )
                count = partial(steps.counted, fixture=number, result=result, silent=silent)
                await self.change(tournament.id, partial(count, now=self._now()))
        return unopened

    async def open_table(
        self, tournament_id: int, fixture: int, channel_id: int, parent_id: int | None
    ) -> None:
        """Open a fixture's table, which records its own fixture, so the tournament is unchanged."""
        async with self._lock:
            tournament = await self.get(tournament_id)
            host = next(filter(None, steps.people_at(tournament, fixture)), None)

            def prepare(table: Table) -> Table:
                own_thread = channel_id != tournament.channel_id
                table = replace(table, parent_id=parent_id, own_thread=own_thread)
                return steps.seated(table, tournament, fixture)

            if host and tournament.stage is Stage.RUNNING:
                await self._tables.open(
                    steps.game_of(tournament), host, tournament.guild_id, channel_id, prepare
                )

    async def tables_of(self, tournament: Tournament, user_id: int) -> list[Table]:
        tables = await self.store.tables_of(tournament.id)
        own = {n for n, entrant in enumerate(tournament.entrants) if entrant.user_id == user_id}
        theirs = (n for n, fixture in enumerate(tournament.fixtures) if own & {*fixture.seats})
        return await self._tables.each(tables[number].id for number in theirs if number in tables)

    async def has_a_stake(self, table: Table, person: Person) -> bool:
        number = table.terms.event_id if table.terms.event == EVENT else None
        tournament = await self.store.load(number) if number else None
        return bool(tournament and steps.has_a_stake(tournament, person))

    async def export(self, user_id: int) -> dict[str, Any]:
        return {"tournaments": [steps.exported(t, user_id) for t in await self._naming(user_id)]}

    async def forget(self, user_id: int, pseudonym: int) -> None:
        for tournament in await self._naming(user_id):
            anonymous = partial(steps.anonymous, user_id=user_id, pseudonym=pseudonym)
            await self.change(tournament.id, anonymous, shows=tournament.is_open)

    async def restored(self, witness: Witness | None) -> None:
        """Keep what the replaced database has counted. Tables that are gone are opened again."""
        for tournament in await self.store.unsettled():
            later = None
            with suppress(StorageError, ValueError):
                later = witness and await TournamentStore(witness.store.database).load(
                    tournament.id
                )
            kept, key = replace(later or tournament, settled=False), Key(EVENT, tournament.id)
            async with self._outbox.editing(key) as draft:
                sent = (later and witness and await witness.delivery(key)) or draft.saved
                draft.delivery = sent.buried() if kept.is_open else sent
                await self._database.write([self.store.saving(kept), *draft.statements])

    async def _naming(self, user_id: int) -> list[Tournament]:
        return [t for t in await self.store.perhaps_naming(user_id) if user_id in t.people]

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

    async def _save(
        self, tournament: Tournament, shown: Tournament | None, pings: Sequence[Ping] = ()
    ) -> Tournament:
        """Save a change. `shown` is what the tournament's message shows, if that is outdated."""

        def amend(delivery: Delivery) -> Delivery:
            delivery = delivery.raising(pings, now := self._now())
            return subject.after_step(delivery, shown, tournament, now) if shown else delivery

        await self._outbox.change(Key(EVENT, tournament.id), amend, self.store.saving(tournament))
        self.after_commit(tournament.id)
        return tournament


def _called_off(table: Table) -> Table:
    return table.closed(Ending.CALLED_OFF) if table.is_open else table
