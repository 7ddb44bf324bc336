"""Asking Discord about a server's members, none of whom are cached."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.channels import Channels
from bot.delivery.priorities import AT_ONCE

T = TypeVar("T")

_UNKNOWN_MEMBER = 10007


class LookupFailed(Exception):
    """Discord did not say, so nothing may be concluded."""


def has_left(client: discord.Client, guild_id: int) -> bool:
    """True if the bot has left that server. One that is merely unavailable is still listed."""
    return client.is_ready() and client.get_guild(guild_id) is None


class Members:
    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._client = client
        self._channels = channels

    async def fetch(self, guild_id: int, user_id: int) -> discord.Member | None:
        """None if they have left the server or been banned."""
        if (guild := self._client.get_guild(guild_id)) is None:
            raise LookupFailed
        return await self._asked(user_id, partial(guild.fetch_member, user_id))

    async def can_see(
        self, member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread
    ) -> bool:
        """Without its history, a table that was posted while they were offline cannot be read."""
        try:
            may = channel.permissions_for(member)
        except discord.ClientException as error:  # a thread whose parent is unknown
            raise LookupFailed from error
        if not (may.view_channel and may.read_message_history):
            return False
        if isinstance(channel, discord.Thread) and channel.is_private() and not may.manage_threads:
            return (
                await self._asked(member.id, partial(channel.fetch_member, member.id)) is not None
            )
        return True

    async def is_in(self, thread: discord.Thread) -> bool:
        """Whether the bot itself has joined it. If Discord does not say, it is taken to have."""
        assert self._client.user is not None
        own_id = self._client.user.id
        try:
            return bool(
                thread.me or await self._asked(own_id, partial(thread.fetch_member, own_id))
            )
        except LookupFailed as failure:
            return not isinstance(failure.__cause__, discord.Forbidden)

    async def _asked(self, user_id: int, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await self._channels.call(("member", user_id), request, AT_ONCE)
        except (discord.HTTPException, DiscordUnavailable) as error:
            if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_MEMBER:
                return None
            raise LookupFailed from error
