"""Asking Discord about a server's members, none of whom are cached."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import discord

from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.channels import Channels
from bot.delivery.priorities import AT_ONCE

T = TypeVar("T")

_UNKNOWN_MEMBER = 10007


class LookupFailed(Exception):
    """Discord did not answer a question about a member, so nothing may be concluded."""


def is_in(client: discord.Client, guild_id: int) -> bool:
    """True if the bot is connected, and is in that server, even one that is unavailable."""
    return client.is_ready() and client.get_guild(guild_id) is not None


@dataclass
class Members:
    client: discord.Client
    channels: Channels

    async def fetch(self, guild_id: int, user_id: int) -> discord.Member | None:
        """Return a server's member, or None if they have left or been banned."""
        if (guild := self.client.get_guild(guild_id)) is None:
            raise LookupFailed
        return await self._asked(user_id, partial(guild.fetch_member, user_id))

    async def can_see(
        self, member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread
    ) -> bool:
        """True if the member can see the channel, and read its history."""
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
        """True if the bot has joined the thread, or if Discord does not say."""
        assert self.client.user is not None
        own_id = self.client.user.id
        try:
            return bool(
                thread.me or await self._asked(own_id, partial(thread.fetch_member, own_id))
            )
        except LookupFailed as failure:
            return not isinstance(failure.__cause__, discord.Forbidden)

    async def _asked(self, user_id: int, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await self.channels.call(("member", user_id), request, AT_ONCE)
        except (discord.HTTPException, DiscordUnavailable) as error:
            if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_MEMBER:
                return None
            raise LookupFailed from error
