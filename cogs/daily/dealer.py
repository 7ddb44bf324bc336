"""Works out each day's deal once, in a process that gives way to people's clicks."""

from dataclasses import replace
from functools import partial
from itertools import count

from bot.errors import Refusal
from bot.runtime.jobs import Jobs
from bot.runtime.process import Worker
from bot.runtime.restoring import Witness
from bot.services import Services, now
from bot.tables.hours import HOUR
from bot.tables.table import Person, Table
from cogs.daily import deals
from cogs.daily.days import day_at, end_of
from data.daily import PAR, SECRET, DailyStore

_AHEAD = 2 * HOUR
_NICENESS = 10
_PATIENCE = 30  # on a busy machine it gets very little time


class Dealer:
    """A deal is stored as the table at which the hard computer has played it."""

    def __init__(self, services: Services, store: DailyStore) -> None:
        self._services = services
        self._store = store
        self.jobs = Jobs("The deal of day {}", self._prepare)

    async def look_ahead(self, at: float) -> float:
        """See to today's deal, or late in the day to tomorrow's too. Returns when to look again."""
        for day in range(day_at(at), day_at(at + _AHEAD) + 1):
            if await self._store.table_of(day, PAR) is None:
                self.jobs.request(day)
        return end_of(day_at(at + _AHEAD)) - _AHEAD

    async def par_of(self, day: int) -> Table:
        if (table_id := await self._store.table_of(day, PAR)) is None:
            self.jobs.request(day)
            await self.jobs.finished(day)
            if (table_id := await self._store.table_of(day, PAR)) is None:
                raise Refusal("Today's deal is still being shuffled. Try again in a minute.")
        return await self._services.tables.get(table_id)

    async def restored(self, witness: Witness | None) -> None:
        """Replace the deals that people may have played unrecorded, or else have them not count."""
        if not (witness and witness.sound):
            await self._store.give_up_deals_from(day_at(now()))

    async def _prepare(self, day: int) -> None:
        if await self._store.table_of(day, PAR) is not None:
            return
        secret = await self._services.store.fact(SECRET)
        assert secret, "a migration makes it"
        par = await _first_worth_playing(secret, day)
        await self._services.tables.open(
            par.game_id,
            Person(PAR, deals.PAR_NAME),
            None,
            0,
            lambda new: replace(par, id=new.id, opened_at=new.opened_at),
        )


async def _first_worth_playing(secret: str, day: int) -> Table:
    worker, numbers = Worker("dealing", niceness=_NICENESS, patience=_PATIENCE), count()
    try:
        while True:
            deal = deals.candidate(secret, day, next(numbers))
            if par := await worker.run(partial(deals.par_if_worth_playing, deal)):
                return par
    finally:
        await worker.close()
