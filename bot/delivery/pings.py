"""Reaching people in the way that each has asked for."""

import logging
from collections.abc import Callable, Iterable, Sequence

import discord

from bot.delivery.channels import Channels
from bot.messages.markup import channel_link
from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import Tables
from bot.tables.clock import is_quiet
from bot.tables.hours import awake_at
from bot.tables.table import Table
from data.records import Pings

log = logging.getLogger(__name__)

_DM_REFUSED = (50007, 50278)


class Pinger:
    def __init__(
        self,
        channels: Channels,
        tables: Tables,
        now: Callable[[], float],
        preferences: PreferenceCache,
    ) -> None:
        self._channels = channels
        self._tables = tables
        self._now = now
        self._preferences = preferences

    async def reach(self, table: Table, people: Iterable[int], news: str) -> list[int]:
        """Send the direct messages that are wanted, and return whom to mention in the channel."""
        to_mention = []
        for person in people:
            preferences = await self._preferences.of(person)
            if preferences.pings is Pings.OFF:
                continue
            if preferences.pings is Pings.CHANNEL or not await self._message(table, person, news):
                to_mention.append(person)
        return to_mention

    async def awake(self, table: Table, people: Iterable[int]) -> list[int]:
        now, preferences = self._now(), self._preferences.of
        return [person for person in people if not is_quiet(table, await preferences(person), now)]

    async def hold_for_sleepers(self, table: Table, people: Sequence[int]) -> list[int]:
        """Returns those who are awake. The table pings the others when their quiet hours end."""
        awake, now = await self.awake(table, people), self._now()
        held = tuple(person for person in people if person not in awake)
        wakings = [awake_at(await self._preferences.of(person), now) for person in held]

        def hold(latest: Table) -> Table:
            if latest.status is not table.status:
                return latest
            return latest.with_delivery(held=held, held_until=min(wakings))

        if held:
            await self._tables.change(table.id, hold)
        return awake

    async def _message(self, table: Table, person: int, news: str) -> bool:
        try:
            text = f"{news} {channel_link(table.guild_id, table.channel_id)}"
            await self._channels.message_directly(
                table, person, text, table.delivery.pings, table.round_start, news
            )
        except discord.HTTPException as error:
            if error.code in _DM_REFUSED:
                await self._preferences.change(person, pings=Pings.CHANNEL)
            else:
                log.warning("Table %d: a direct message failed: %s", table.id, error)
            return False
        return True
