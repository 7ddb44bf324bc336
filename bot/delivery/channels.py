"""Every call that the bot makes to a channel, each through the rate limiter.

A screen is made only once its call has been let through, so a long queue holds no pictures.
"""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import blake2s
from typing import Any, Final

import discord

from bot.delivery.components import for_editing, for_sending
from bot.delivery.rate_limit import RateLimiter, Urgency
from bot.delivery.renderer import Renderer
from bot.messages.actions import PREFIX
from bot.messages.blocks import Screen
from bot.tables.table import Table

_Send = Callable[..., Awaitable[discord.Message]]

_UNKNOWN_MESSAGE = 10008
_THREAD_ARCHIVED = 50083
_SWEPT_MESSAGES = 50
_WEEK_IN_MINUTES: Final = 10080


def belongs_to(table: Table, message: discord.Message) -> bool:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return any(
        str(getattr(item, "custom_id", "")).startswith(f"{PREFIX}{table.id}:") for item in items
    )


def _words(view: discord.ui.LayoutView) -> list[str]:
    return [
        item.content for item in view.walk_children() if isinstance(item, discord.ui.TextDisplay)
    ]


class Channels:
    def __init__(self, client: discord.Client, limiter: RateLimiter, renderer: Renderer) -> None:
        self._client = client
        self._limiter = limiter
        self._renderer = renderer

    async def post(
        self,
        table: Table,
        make: Callable[[], Screen],
        pinged: Sequence[int],
        occasion: object,
        *,
        repeated: bool = False,
    ) -> int:
        """Discord shows a post once, even if it is `repeated` for one occasion after a crash."""
        words: list[str] = []

        async def content() -> dict[str, Any]:
            arguments = for_sending(await self._renderer.draw_unhurried(make), pinged)
            words[:] = _words(arguments["view"])
            return arguments

        message = await self._send(table, table.channel_id, content, occasion)
        if repeated and _words(discord.ui.LayoutView.from_message(message)) != words:
            await self.edit(table, message.id, make)  # it is the earlier post, and out of date
        return message.id

    async def message_directly(
        self, table: Table, person: int, text: str, *occasion: object
    ) -> None:
        async def content() -> dict[str, Any]:
            return {"content": text, "allowed_mentions": discord.AllowedMentions.none()}

        async with self._limiter.call(Urgency.PING, table.id, person):
            channel = await self._client.create_dm(discord.Object(person))
        await self._send(table, channel.id, content, occasion)

    async def open_thread(self, channel: discord.TextChannel, name: str, host: int) -> int:
        # Queued under its host, so that a wait for it holds up none of the channel's tables.
        async with self._limiter.call(Urgency.PING, 0, host):
            thread = await channel.create_thread(
                name=name,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=_WEEK_IN_MINUTES,
            )
        return thread.id

    async def edit(self, table: Table, message_id: int, make: Callable[[], Screen]) -> bool:
        """False if the message can only be replaced."""
        try:
            async with self._limiter.place(Urgency.COSMETIC, table.id, table.channel_id) as sending:
                screen = await self._renderer.draw_unhurried(make)
                sending()
                await self._message(table.channel_id, message_id).edit(**for_editing(screen))
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                raise
            return False
        return True

    async def delete(self, table: Table, channel_id: int, message_id: int) -> None:
        """Raises only if trying again may help."""
        try:
            async with self._limiter.call(Urgency.TIDYING, table.id, channel_id):
                await self._message(channel_id, message_id).delete()
        except discord.HTTPException as error:
            if error.status >= 500:
                raise

    async def strays(self, table: Table) -> list[int]:
        """The table's recent messages in its channel, if the bot may read them."""
        channel = self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        try:
            async with self._limiter.call(Urgency.TIDYING, table.id, table.channel_id):
                recent = [message async for message in channel.history(limit=_SWEPT_MESSAGES)]
        except (discord.Forbidden, discord.NotFound):
            return []
        return [m.id for m in recent if m.author == self._client.user and belongs_to(table, m)]

    async def _send(
        self,
        table: Table,
        channel_id: int,
        content: Callable[[], Awaitable[dict[str, Any]]],
        occasion: object,
    ) -> discord.Message:
        nonce = blake2s(repr((table.id, channel_id, occasion)).encode(), digest_size=12).hexdigest()
        send: _Send = self._client.get_partial_messageable(channel_id).send

        async def attempt(**once: str) -> discord.Message:
            async with self._limiter.place(Urgency.PING, table.id, channel_id) as sending:
                arguments = await content()
                sending()
                return await send(**arguments, **once)

        try:
            return await attempt(nonce=nonce)
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
        return await attempt()  # the message that had this nonce has been deleted since

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
