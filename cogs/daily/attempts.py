"""Each person's one attempt at a day's deal: beginning it, counting it and forgetting it."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.errors import Refusal
from bot.messages.markup import when
from bot.runtime.restoring import Witness, readable
from bot.services import Services, now
from bot.tables import history
from bot.tables.hours import DAY
from bot.tables.table import Person, Table
from cogs.daily import deals
from cogs.daily.days import date_of, day_at, end_of
from cogs.daily.dealer import Dealer
from cogs.daily.scoring import SEAT, card_of, scores_at
from data.daily import EVENT, PAR, DailyStore, Result
from data.limits import Allowance
from data.records import Status, TableRecord
from data.store import Store


def day_of(table: Table) -> int | None:
    """Return the day whose deal a table has, if it is a daily deal's."""
    return table.terms.event_id if table.terms.event == EVENT else None


class Attempts:
    def __init__(self, services: Services, store: DailyStore, dealer: Dealer) -> None:
        self._services = services
        self._store = store
        self._dealer = dealer
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def of(self, person: int, day: int) -> Table | None:
        table_id = await self._store.table_of(day, person)
        return None if table_id is None else await self._services.tables.get(table_id)

    async def todays(self, person: Person, guild_id: int | None, channel_id: int) -> Table:
        """Return a person's attempt at today's deal, and begin it if they have yet to."""
        day = day_at(now())
        async with self._lock(person.id):
            if table := await self.of(person.id, day):
                return table
            used = await self._services.store.allowances.used(person.pseudonym, Allowance.DAILY)
            if any(ended == end_of(day) for _, ended in used):
                raise Refusal(
                    "You have had today's deal. The next comes {when}.", when=when(end_of(day))
                )
            par = await self._dealer.par_of(day)
            prepare = partial(deals.attempt, par=par, person=person)
            return await self._services.tables.open(
                par.game_id, person, guild_id, channel_id, prepare
            )

    async def admit(self, table: Table, interaction: discord.Interaction) -> bool:
        """True for par's game and this server's finished ones, once the asker's own has ended."""
        if (day := day_of(table)) is None or table.status is not Status.FINISHED:
            return False
        here = table.guild_id is not None and table.guild_id == interaction.guild_id
        shown = here or table.terms.event_game == PAR
        own = await self.of(interaction.user.id, day) if shown else None
        return own is not None and not own.is_open

    async def export(self, person: int) -> dict[str, Any]:
        return {
            "daily_results": [
                {
                    "day": date_of(result.day).isoformat(),
                    "table_id": str(result.table_id),
                    "server_id": result.guild_id and str(result.guild_id),
                    "name": result.name,
                    "over_par": result.over_par,
                    "stars": result.stars,
                }
                for result in await self._store.results_of(person)
            ]
        }

    async def forget(self, person: int, pseudonym: int) -> None:
        """Delete a person's results. Until its day ends, their pseudonym has had today's deal."""

        def anonymous(table: Table) -> Table:
            return replace(table, terms=replace(table.terms, event_game=None))

        async with self._lock(person):
            for day, (table_id, _) in (await self._store.attempts_of(person)).items():
                if now() < end_of(day):
                    span = end_of(day) - DAY, end_of(day)
                    await self._services.store.allowances.keep(
                        pseudonym, Allowance.DAILY, [span], 0
                    )
                for table in await self._services.tables.each([table_id]):
                    await self._services.tables.update(table.id, anonymous)
            await self._store.delete_results_of(person)

    async def restored(self, witness: Witness | None) -> None:
        """Keep running attempts as they were. In the backup's they could be played twice."""
        if witness is None:
            return
        for table_id in await DailyStore(witness.store.database).running():
            if later := await readable(witness.store, table_id):
                async with self._services.store.transaction() as store:
                    await store.delete(await store.same_game_of_event(later) or table_id)
                    await store.delete(table_id)
                    await store.save(later, None)

    def _lock(self, person: int) -> asyncio.Lock:
        return self._locks.setdefault(person, asyncio.Lock())


async def count(inside: Store, table: Table) -> Table:
    """Put a result on its board, in the transaction that stores it, unless its day has ended."""
    day, person, store = day_of(table), table.terms.event_game, DailyStore(inside.database)
    if day is None or not person or table.status is not Status.FINISHED or table.rewound:
        return table
    par = await inside.load(await store.table_of(day, PAR) or 0)
    if par and day_at(table.ended_at or 0) == day:
        card, name = card_of(_scores(table), _scores(par)), table.seats[SEAT].name
        await store.save(
            Result(table.id, day, table.guild_id, person, name, card.over_par, card.stars)
        )
    return table


def _scores(record: TableRecord) -> list[int]:
    """Replay a game for its scores, since a restore gives it without its position."""
    table = Table(**vars(record))
    return scores_at(replace(table, state=history.state_after(table, len(table.moves))))
