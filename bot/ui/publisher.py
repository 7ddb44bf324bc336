"""Keeps each table's public message up to date."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.tables import calls
from bot.tables.chores import Chores
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.ui.components import for_editing, for_sending
from bot.ui.pings import Pinger, nonce
from bot.ui.presenter import Presenter
from bot.ui.screens.notice import notice_news, notice_screen, wants_notice
from bot.ui.screens.table import table_news, table_screen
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
        self._pinger = Pinger(client, tables)
        self.chores = Chores("publishing", self._publish)

    async def _publish(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        if not table.behind or table.blocked:
            return
        try:
            await self._announce_round(table)
            message_id = await self._show(table)
        except discord.HTTPException as error:
            if error.code == _INVALID_BODY:
                log.exception("Table %d: Discord refused its message as invalid", table_id)
            elif blocked := _BLOCKS.get(error.code):
                log.warning("Table %d cannot be posted: %s", table_id, error.text)
                await self._block(table, blocked)
            else:
                raise
        else:
            await self.shown(table, message_id)

    async def shown(self, table: Table, message_id: int | None) -> None:
        """Record that this message shows the table as it was then."""
        await self._tables.note(
            table.id,
            lambda now: replace(
                now,
                message_id=message_id,
                message_channel_id=table.channel_id,
                shown_revision=table.revision,
                shown_calls=table.calls,
            ),
        )

    async def _block(self, table: Table, blocked: Blocked) -> None:
        def step(now: Table) -> Table:
            return replace(now, blocked=blocked) if now.channel_id == table.channel_id else now

        await self._tables.change(table.id, step)

    async def _show(self, table: Table) -> int:
        presenter = self._presenters[table.game_id]
        to_call = calls.to_call(table) if table.calls > table.shown_calls else []
        called = await self._pinger.reach(table, to_call, table_news(table, presenter))
        screen = await asyncio.to_thread(table_screen, table, presenter, called)
        old = self._posted(table, table.message_id)
        # An edit notifies nobody, and leaves the table wherever the chat has pushed it.
        if old and not to_call and table.message_channel_id == table.channel_id:
            try:
                await old.edit(**for_editing(screen))
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                    raise
            else:
                return old.id
        new = await self._channel(table).send(
            **for_sending(screen, called), nonce=nonce(table.id, table.revision, table.message_id)
        )
        await discard(old)
        return int(new.id)

    async def _announce_round(self, table: Table) -> None:
        """Each round's notice replaces the last, and is posted above the table."""
        presenter = self._presenters[table.game_id]
        wanted = table.round_start if wants_notice(table, presenter) else None
        moved = table.notice_id and table.message_channel_id not in (None, table.channel_id)
        if wanted == table.notice_round_start and not moved:
            return
        notice_id = None
        if wanted is not None and wanted != table.notice_round_start:
            others = [person for person in table.people_present if person != table.awaited]
            called = await self._pinger.reach(table, others, notice_news(presenter))
            notice = await self._channel(table).send(
                **for_sending(notice_screen(table, presenter, called), called),
                nonce=nonce(table.id, "round", wanted),
            )
            notice_id = notice.id
        await discard(self._posted(table, table.notice_id))
        await self._tables.note(
            table.id, lambda now: replace(now, notice_id=notice_id, notice_round_start=wanted)
        )

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    def _posted(self, table: Table, message_id: int | None) -> discord.PartialMessage | None:
        channel = self._client.get_partial_messageable(table.message_channel_id or table.channel_id)
        return channel.get_partial_message(message_id) if message_id else None


async def discard(message: discord.PartialMessage | None) -> None:
    """Delete an old message. One that survives this is deleted when it is next clicked."""
    if message:
        with suppress(discord.HTTPException):
            await message.delete()
