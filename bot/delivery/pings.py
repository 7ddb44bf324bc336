"""Reaching people in the way that each has asked for, other than by the table's own message."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import discord

from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.channels import Channels
from bot.delivery.languages import Languages
from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Post
from bot.messages.language import Language
from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import Tables
from bot.screens.pings import direct_ping, short_ping
from bot.tables import notifications
from bot.tables.table import Table
from data.records import Ping, Pings, Posted

log = logging.getLogger(__name__)

_DM_REFUSED = (50007, 50278)


class Outdated(Exception):
    """The table's pings have changed while a message waited its turn."""


def _due(table: Table) -> tuple[object, ...]:
    return table.delivery.owed, table.channel_id, table.delivery.message_id


class Pinger:
    def __init__(
        self,
        channels: Channels,
        tables: Tables,
        presenters: Mapping[str, AnyPresenter],
        languages: Languages,
        preferences: PreferenceCache,
        now: Callable[[], float],
    ) -> None:
        self._channels = channels
        self._tables = tables
        self._presenters = presenters
        self._languages = languages
        self._preferences = preferences
        self._now = now

    async def owed(self, table: Table, *ways: Pings) -> list[Ping]:
        """The table's pings to those who have chosen one of these ways."""
        chosen = await self._preferences.of_all({ping.person for ping in table.delivery.owed})

        def way(person: int) -> Pings:
            already_direct = table.guild_id is None and chosen[person].pings is Pings.DM
            return Pings.CHANNEL if already_direct else chosen[person].pings

        return [ping for ping in table.delivery.owed if way(ping.person) in ways]

    async def still_owing(self, table: Table) -> Table:
        """The table as it is now. Raises Outdated unless it owes the same, in the same place."""
        latest = await self._tables.advance_clock(table.id)
        if _due(latest) != _due(table):
            raise Outdated
        return latest

    async def send_directly(self, table: Table, ping: Ping) -> Table:
        """If that fails the ping stays owed, so that the channel can carry it."""
        say = await self._languages.of_person(ping.person)
        try:
            priority = self._channels.priority_of(table)
            channel_id = await self._channels.direct_channel(ping.person, priority, table.id)
            sent, _ = await self._send(table, channel_id, direct_ping, [ping], say)
        except (discord.HTTPException, DiscordUnavailable) as error:
            if isinstance(error, discord.HTTPException) and error.code in _DM_REFUSED:
                await self._preferences.change(ping.person, pings=Pings.CHANNEL)
            else:
                log.warning("Table %d: a direct message failed: %s", table.id, error)
            return table
        return await self.delivered(sent, [ping])

    async def send_short(self, table: Table, pings: Sequence[Ping]) -> Table:
        """A message of its own, with no picture, which is deleted once it has served."""
        say = await self._languages.of_table(table)
        sent, message = await self._send(table, table.channel_id, short_ping, pings, say)
        posted = Posted(table.channel_id, message.id, tuple(pings))

        def record(latest: Table) -> Table:
            latest = notifications.delivered(latest, sent, pings, self._now())
            return latest.with_delivery(short_pings=(*latest.delivery.short_pings, posted))

        return await self._tables.change(table.id, record)

    async def delivered(self, sent: Table, pings: Sequence[Ping]) -> Table:
        step = partial(notifications.delivered, sent=sent, pings=pings, now=self._now())
        return await self._tables.change(sent.id, step)

    async def _send(
        self,
        table: Table,
        channel_id: int,
        make: Callable[[Table, AnyPresenter, Sequence[Ping]], Post],
        pings: Sequence[Ping],
        say: Language,
    ) -> tuple[Table, discord.Message]:
        async def compose() -> Post:
            nonlocal table
            table = await self.still_owing(table)
            return make(table, self._presenters[table.game_id].speaking(say), pings)

        occasion = pings, len(table.moves), table.pace
        message = await self._channels.post_for(table, channel_id, compose, occasion)
        return table, message
