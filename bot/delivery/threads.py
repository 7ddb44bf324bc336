"""Opening a thread for a table, and adding people to it."""

import logging
from dataclasses import dataclass
from functools import partial
from typing import Final

import discord

from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.channels import Channels
from bot.delivery.priorities import AT_ONCE, BULK
from bot.errors import Refusal
from engines.phrases import Phrase

log = logging.getLogger(__name__)

_WEEK_IN_MINUTES: Final = 10080
_TITLE_BLOCKED = 200001
_TOO_MANY = Phrase(
    "This server has as many active threads as Discord allows. "
    "Ask a moderator to close some, or play without a thread."
)
REFUSALS = {
    160006: _TOO_MANY,
    160007: _TOO_MANY,  # in announcement channels
    _TITLE_BLOCKED: Phrase(
        "This server's AutoMod blocks the thread's title. "
        "Ask a moderator to allow the game's name, or play without a thread."
    ),
}


async def create_thread(channel: discord.TextChannel, name: str) -> discord.Thread:
    kind = (
        discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    )
    return await channel.create_thread(name=name, type=kind, auto_archive_duration=_WEEK_IN_MINUTES)


@dataclass
class Threads:
    client: discord.Client
    channels: Channels

    async def open(
        self,
        channel: discord.TextChannel,
        name: str,
        plain_name: str = "",
        priority: float = AT_ONCE,
    ) -> discord.Thread:
        """Open a thread, under the plain name if the server's AutoMod blocks the other."""
        try:
            create = partial(create_thread, channel, name)
            return await self.channels.call(("thread", channel.id), create, priority)
        except discord.HTTPException as error:
            if error.code == _TITLE_BLOCKED and plain_name:
                return await self.open(channel, plain_name, priority=priority)
            log.warning("No thread could be opened in channel %d: %s", channel.id, error)
            otherwise = Phrase(
                "Discord refused to open a thread here. Start the game without `thread`."
            )
            raise Refusal(REFUSALS.get(error.code, otherwise)) from None

    async def is_gone(self, channel_id: int) -> bool:
        """Ask Discord whether a channel is gone, since the cache lacks archived threads too."""
        fetch = partial(self.client.fetch_channel, channel_id)
        try:
            await self.channels.call(("fetch", channel_id), fetch, BULK)
        except (discord.NotFound, discord.Forbidden):
            return True
        return False

    async def add(self, thread: discord.Thread, person: int) -> None:
        """Try to add a person to a thread, so that it is in their list of channels."""
        add = partial(thread.add_user, discord.Object(person))
        try:
            await self.channels.call(("thread", thread.id), add, AT_ONCE)
        except (discord.HTTPException, DiscordUnavailable) as error:
            log.warning("A player could not be added to thread %d: %s", thread.id, error)
