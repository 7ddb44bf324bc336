"""Reaching people in the way that each has asked for."""

import logging
from collections.abc import Iterable

import discord

from bot.tables.clock import is_quiet
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.ui.links import channel_link
from bot.ui.posting import Poster
from data.records import Pings

log = logging.getLogger(__name__)

_DM_REFUSED = (50007, 50278)


class Pinger:
    def __init__(self, poster: Poster, tables: Tables) -> None:
        self._poster = poster
        self._tables = tables

    async def reach(self, table: Table, people: Iterable[int], news: str) -> list[int]:
        """Send the direct messages that are wanted, and return whom to mention in the channel."""
        to_mention = []
        for person in people:
            habits = await self._tables.people.habits(person)
            # A turn's ping has waited for the quiet hours already. Other news is not held back.
            asleep = person != table.waiting_for and is_quiet(table, habits, self._tables.now())
            if habits.pings is Pings.OFF or asleep:
                continue
            if habits.pings is Pings.CHANNEL or not await self._message(table, person, news):
                to_mention.append(person)
        return to_mention

    async def _message(self, table: Table, person: int, news: str) -> bool:
        try:
            text = f"{news} {channel_link(table.guild_id, table.channel_id)}"
            await self._poster.message_directly(
                table, person, text, table.calls, table.round_start, news
            )
        except discord.HTTPException as error:
            if error.code in _DM_REFUSED:
                await self._tables.people.change(person, pings=Pings.CHANNEL)
            else:
                log.warning("Table %d: a direct message failed: %s", table.id, error)
            return False
        return True
