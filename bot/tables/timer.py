"""The one timer, which sleeps until the next table is due."""

import asyncio

from bot.tables.chores import Chores
from bot.tables.clock import SLACK
from bot.tables.dealer import Dealer
from bot.tables.hours import DAY, HOUR, MINUTE
from bot.tables.service import Tables

# It also wakes to beat the heart: often enough for turns, or seldom if only pauses are running.
_BEAT, _IDLE_BEAT, _LONGEST_TURN = 15 * MINUTE, 6 * HOUR, 7 * DAY


class Timer:
    def __init__(self, tables: Tables, dealer: Dealer) -> None:
        self._tables = tables
        self._dealer = dealer
        self._chores = Chores("the timer", self._wake)
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = float("inf")
        self._reachable = False
        self._recovered = False
        tables.on_due = self._wake_by

    def start(self) -> None:
        """Call it whenever Discord becomes reachable."""
        self._reachable = True
        self._chores.request(0)

    def suspend(self) -> None:
        self._reachable = False
        self._tables.uptime.went_down()

    async def stop(self) -> None:
        self._reachable = False
        if self._alarm:
            self._alarm.cancel()
        await self._chores.stop(grace_seconds=0)

    def _wake_by(self, at: float) -> None:
        now = self._tables.now()
        at = min(at, now + (_BEAT if at - now < _LONGEST_TURN else _IDLE_BEAT))
        if at <= self._alarm_at and self._reachable:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = at
            delay = max(0, at - now - SLACK / 10)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._chores.request, 0)

    async def _wake(self, _: int) -> None:
        tables, self._alarm_at = self._tables, float("inf")
        if not self._reachable:
            return
        now = tables.now() + SLACK
        self._wake_by(float("inf"))  # whatever fails below, wake again
        await tables.uptime.came_up()
        await tables.uptime.beat()
        self._wake_by(await tables.store.next_due(now) or float("inf"))
        while (departure := await tables.store.erasure.next_departure()) and departure[1] <= now:
            await tables.delete_server(departure[0])
        self._wake_by(departure[1] if departure else float("inf"))
        due = await tables.store.due(now)
        if self._recovered:
            await self._dealer.attend_all(due)
        else:
            await self._dealer.attend_all(
                dict.fromkeys(await tables.store.behind() + due), after_crash=True
            )
            self._recovered = True
