"""Every call that the bot makes to a channel, each through the rate limiter.

A post is composed only once its call has been let through. So a long queue holds no pictures, and
what goes out is up to date.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from typing import TypeVar

import discord

from bot.delivery import priorities
from bot.delivery.api_monitor import ApiMonitor
from bot.delivery.components import for_editing, for_sending
from bot.delivery.rate_limit import RateLimiter
from bot.messages.blocks import Post
from data.delivery import Posted

T = TypeVar("T")
Compose = Callable[[], Awaitable[Post]]

_UNKNOWN_MESSAGE = 10008
_NOT_OURS = 50005  # a lobby is an interaction's answer, which Discord may treat as a webhook's
_THREAD_ARCHIVED = 50083
_EDIT_SECONDS = 10
_SWEPT_MESSAGES = 50


def has_control(message: discord.Message, beginning: str) -> bool:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return any(str(getattr(item, "custom_id", "")).startswith(beginning) for item in items)


class EditRefused(Exception):
    """Discord will not edit the message, so it must be posted anew."""

    def __init__(self, why: object, *, out_of_sight: bool = False) -> None:
        super().__init__(why)
        self.out_of_sight = out_of_sight  # it is gone, or in an archived thread


class Channels:
    """Makes calls to channels. Each method raises DiscordUnavailable if a retry may help."""

    def __init__(self, client: discord.Client, limiter: RateLimiter, monitor: ApiMonitor) -> None:
        self._client, self._channel = client, client.get_partial_messageable
        self._limiter = limiter
        self._monitor = monitor
        self._edits: dict[int, asyncio.Task[discord.Message]] = {}  # under way, by channel

    async def post(
        self, channel_id: int, compose: Compose, priority: float, owner: Hashable, occasion: object
    ) -> discord.Message:
        """Post a message. Discord shows it once, even if a crash repeats it for one occasion."""
        send: Callable[..., Awaitable[discord.Message]] = self._channel(channel_id).send

        async def attempt(**once: str) -> discord.Message:
            return await self._composed(
                ("post", channel_id),
                priority,
                compose,
                lambda post: send(**for_sending(post), **once, silent=post.silent),
                owner,
            )

        try:
            return await attempt(nonce=blake2s(repr(occasion).encode(), digest_size=12).hexdigest())
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:  # the post with this nonce has been deleted
                raise
        return await attempt()

    async def edit(self, posted: Posted, compose: Compose) -> None:
        message = self._channel(posted.channel_id).get_partial_message(posted.message_id)
        edit = partial(self._edit_in_time, message)
        try:
            await self._composed(("edit", posted.channel_id), priorities.EDIT, compose, edit)
        except discord.HTTPException as error:
            if error.status == 400 or error.code in (_UNKNOWN_MESSAGE, _NOT_OURS):
                unseen = error.code in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED)
                raise EditRefused(error, out_of_sight=unseen) from error
            raise

    async def _edit_in_time(self, message: discord.PartialMessage, post: Post) -> None:
        """Edit a message, or give up after ten seconds, since discord.py waits out any 429.

        That edit is left to run: cancelled in a global 429, discord.py would never call again.
        """
        channel_id = message.channel.id
        if channel_id not in self._edits:
            self._edits[channel_id] = edit = asyncio.create_task(message.edit(**for_editing(post)))
            edit.add_done_callback(partial(self._edit_ended, channel_id))
            if (await asyncio.wait([edit], timeout=_EDIT_SECONDS))[0]:
                edit.result()
                return
        raise EditRefused("Discord is keeping this channel's edits waiting")

    def _edit_ended(self, channel_id: int, edit: asyncio.Task[discord.Message]) -> None:
        del self._edits[channel_id]
        if not edit.cancelled():
            edit.exception()  # that of one which was given up is of no more interest

    async def delete(self, posted: Posted) -> None:
        """Delete a message, unless it is gone already or may not be deleted."""
        message = self._channel(posted.channel_id).get_partial_message(posted.message_id)
        with suppress(discord.HTTPException):
            await self.call(("delete", posted.channel_id), message.delete, priorities.TIDYING)

    async def recent(
        self, guild_id: int | None, channel_id: int, control_prefix: str, owner: Hashable
    ) -> list[Posted]:
        """Find the bot's recent messages that have such a control, if it may read the channel."""
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild_id)

        async def read() -> list[discord.Message]:
            return [message async for message in channel.history(limit=_SWEPT_MESSAGES)]

        try:
            messages = await self.call(("read", channel_id), read, priorities.HELD_PING, owner)
        except (discord.Forbidden, discord.NotFound):
            return []
        return [
            Posted(channel_id, m.id)
            for m in messages
            if m.author == self._client.user and has_control(m, control_prefix)
        ]

    async def direct_channel(self, person: int, priority: float, owner: Hashable = None) -> int:
        """discord.py may answer from its cache, so this is no sign that the API is up."""
        async with self._limiter.call(("direct", person), priority, owner):
            with self._monitor.watching():
                return (await self._client.create_dm(discord.Object(person))).id

    async def call(
        self,
        bucket: Hashable,
        request: Callable[[], Awaitable[T]],
        priority: float,
        owner: Hashable = None,
    ) -> T:
        """Make a call through the limiter. Its owner, if it has one, can hurry it."""
        async with self._limiter.call(bucket, priority, owner):
            return await self._watched(request())

    async def _composed(
        self,
        bucket: Hashable,
        priority: float,
        compose: Compose,
        request: Callable[[Post], Awaitable[T]],
        owner: Hashable = None,
    ) -> T:
        async with self._limiter.place(bucket, priority, owner) as permit:
            post = await compose()
            async with permit():
                return await self._watched(request(post))

    async def _watched(self, request: Awaitable[T]) -> T:
        with self._monitor.watching():
            result = await request
        self._monitor.answered()
        return result
