"""The days on which the bot was mostly down, which break no streak."""

import json

from bot.services import Services
from cogs.daily.days import day_at, end_of, mostly_within
from data.daily import DailyStore

_FACT = "lost days"


class LostDays:
    """Stores them apart from the outages, which a streak outlasts."""

    def __init__(self, services: Services, store: DailyStore) -> None:
        self._services, self._store = services, store
        self.days = set[int]()

    async def update(self, at: float) -> float:
        """Add those of the latest outages, and return when to look again."""
        stored = set(json.loads(await self._services.store.fact(_FACT) or "[]"))
        # Correcting a date that was behind looks like an outage in which people have played.
        # A real one counts from the last heartbeat, which may be on the day before the last game.
        real = [
            (began, ended)
            for began, ended in self._services.uptime.outages(None)
            if not await self._store.was_played_between(day_at(began) + 1, day_at(ended))
        ]
        # Today may have been stored while the date was ahead.
        self.days = (stored - {day_at(at)}) | mostly_within(real)
        if self.days != stored:
            await self._services.store.set_fact(_FACT, json.dumps(sorted(self.days)))
        return end_of(day_at(at))
