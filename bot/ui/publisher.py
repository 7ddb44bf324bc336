"""Keeps each table's public message up to date."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2s
from typing import Any

import discord

from bot.tables import turns
from bot.tables.chores import Chores
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.ui.components import for_editing, for_sending
from bot.ui.presenter import Presenter
from bot.ui.screens.table import table_screen
from data.records import Blocked

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008
_THREAD_ARCHIVED = 50083
_INVALID_BODY = 50035
_BLOCKS = {
    10003: Blocked.GONE,  # channel
    10004: Blocked.GONE,  # server
    50001: Blocked.FORBIDDEN,  # no access
    50013: Blocked.FORBIDDEN,  # no permission
    160005: Blocked.FORBIDDEN,  # thread locked
}


class Publisher:
    def __init__(
        self, client: discord.Client, tables: Tables, presenters: Mapping[str, Presenter[Any]]
    ) -> None:
        self._client = client
        self._tables = tables
        self._presenters = presenters
        self.chores = Chores("publishing", self._publish)

    async def _publish(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        if not table.behind or table.blocked:
            return
        try:
            message_id = await self._show(table)
        except discord.HTTPException as error:
            if error.code == _INVALID_BODY:
                log.exception("Table %d: Discord refused its message as invalid", table_id)
            elif blocked := _BLOCKS.get(error.code):
                log.warning("Table %d cannot be posted: %s", table_id, error.text)
                await self._tables.note(table_id, lambda now: replace(now, blocked=blocked))
            else:
                raise
        else:
            await self.shown(table, message_id)

    async def shown(self, table: Table, message_id: int | None) -> None:
        """Record that this message shows the table as it was then."""
        await self._tables.note(
            table.id,
            lambda now: replace(
                now, message_id=message_id, shown_revision=table.revision, shown_calls=table.calls
            ),
        )

    async def _show(self, table: Table) -> int:
        channel = self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        presenter = self._presenters[table.game_id]
        called = turns.to_call(table) if table.calls > table.shown_calls else []
        screen = await asyncio.to_thread(table_screen, table, presenter, called)
        old = channel.get_partial_message(table.message_id) if table.message_id else None
        if old and not called:  # an edit notifies nobody
            try:
                await old.edit(**for_editing(screen))
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                    raise
            else:
                return old.id
        new = await channel.send(**for_sending(screen, called), nonce=_nonce(table))
        if old:
            await discard(old)
        return int(new.id)


async def discard(message: discord.PartialMessage) -> None:
    """Delete an old table message. One that survives this is deleted when it is next clicked."""
    with suppress(discord.HTTPException):
        await message.delete()


def _nonce(table: Table) -> str:
    """The same for a post that is repeated after a crash, so Discord shows it once."""
    post = f"{table.id} {table.revision} {table.message_id}"
    return blake2s(post.encode(), digest_size=12).hexdigest()
