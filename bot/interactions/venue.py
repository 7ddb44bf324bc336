"""Where a table that someone asks for is to open, and which tables they can see."""

from dataclasses import dataclass

import discord

from bot.errors import Refusal
from bot.interactions import permissions
from bot.interactions.click import Click
from bot.messages.language import Language
from data.records import Place, ServerSettings
from engines.phrases import Phrase

_ALLOW = Phrase("A moderator must allow Kamon {permissions} in {channel}.")


@dataclass(frozen=True)
class Venue:
    channel_id: int
    parent_id: int | None
    threads_in: discord.TextChannel | None  # if the table is to have a thread of its own


async def venue_for(click: Click, server: ServerSettings, *, thread: bool = False) -> Venue:
    """Choose where a table opens: here if it may, or else in the first usable games channel."""
    interaction, channel = click.interaction, click.interaction.channel
    others = games_channels_elsewhere(interaction, server) or (_beside(channel) if thread else [])
    if others:
        channel = _first_usable(click.member, others, thread and not server.threads, server.threads)
    elif thread and not server.threads and not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened in a text channel. Start without `thread` here.")
    assert channel is not None
    parent = channel if isinstance(channel, discord.TextChannel) else None
    threads_in = parent if server.threads or thread else None
    if threads_in and server.threads:
        own = threads_in.permissions_for(threads_in.guild.me)
        has = own if others else interaction.app_permissions
        threads_in = None if permissions.missing_permissions(has, threads_in, True) else threads_in
    if not others:
        await permissions.require_posting(click.services, interaction, new_thread=bool(threads_in))
    if threads_in and not server.threads:
        has = threads_in.permissions_for(click.member) if others else interaction.permissions
        if not has.create_public_threads:
            raise Refusal("You need the **Create Public Threads** permission to play in a thread.")
    return Venue(channel.id, public_parent(channel), threads_in)


def _beside(channel: object) -> list[discord.TextChannel]:
    """Return where another thread can open beside this one, if it is one that Kamon opened."""
    if isinstance(channel, discord.Thread) and channel.owner_id == channel.guild.me.id:
        return [channel.parent] if isinstance(channel.parent, discord.TextChannel) else []
    return []


def games_channels(
    guild: discord.Guild | None, server: ServerSettings
) -> list[discord.TextChannel]:
    """Return the server's games channels that still exist."""
    found = (guild.get_channel(channel_id) for channel_id in server.channels) if guild else ()
    return [channel for channel in found if isinstance(channel, discord.TextChannel)]


def games_channels_elsewhere(
    interaction: discord.Interaction, server: ServerSettings
) -> list[discord.TextChannel]:
    """Return the games channels, or none if tables may open in this channel or thread."""
    here = interaction.channel_id, getattr(interaction.channel, "parent_id", None)
    channels = games_channels(interaction.guild, server)
    return [] if any(channel.id in here for channel in channels) else channels


def public_parent(channel: object) -> int | None:
    public = isinstance(channel, discord.Thread) and not channel.is_private()
    return getattr(channel, "parent_id", None) if public else None


def can_see(interaction: discord.Interaction, place: Place) -> bool:
    """True if the asker can read that channel. A private thread counts only from inside."""
    if place.channel_id == interaction.channel_id:
        return True
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return False
    parent_id = place.parent_id or public_parent(guild.get_thread(place.channel_id))
    channel = guild.get_channel(parent_id or place.channel_id)
    if channel is None:
        return False
    may = channel.permissions_for(member)
    return may.view_channel and may.read_message_history


def _first_usable(
    member: discord.Member, channels: list[discord.TextChannel], new_thread: bool, or_thread: bool
) -> discord.TextChannel:
    refusals = []
    for channel in channels:
        # Discord shows the bot a channel that it cannot view as if it were closed to everyone.
        if not _can_use(member, channel) and channel.permissions_for(channel.guild.me).view_channel:
            continue
        missing = bot_lacks(channel, new_thread)
        if not missing or (or_thread and not bot_lacks(channel, new_thread=True)):
            return channel
        refusals.append(Phrase(_ALLOW.english, permissions=missing, channel=channel.mention))
    closed = Phrase(
        "This server keeps its tables in channels that you cannot use. Ask a moderator."
    )
    raise Refusal(refusals[0] if refusals else closed)


def usable_channel(
    member: discord.Member, server: ServerSettings, chosen: int
) -> discord.TextChannel | None:
    """Return the chosen channel, or else a games channel, if the member and the bot can use it."""
    guild = member.guild
    allowed = games_channels(guild, server) or [c for c in guild.text_channels if c.id == chosen]
    usable = (c for c in allowed if _can_use(member, c) and not bot_lacks(c, new_thread=False))
    return min(usable, key=lambda channel: channel.id != chosen, default=None)


def _can_use(member: discord.Member, channel: discord.TextChannel) -> bool:
    may = channel.permissions_for(member)
    return may.view_channel and may.read_message_history and may.use_application_commands


def bot_lacks(channel: discord.TextChannel, new_thread: bool) -> list[Phrase]:
    has = channel.permissions_for(channel.guild.me)
    if not (has.view_channel and has.send_messages):  # then others seem to be denied too
        return [permissions.SEND_MESSAGES if has.view_channel else permissions.VIEW_CHANNEL]
    return permissions.missing_permissions(has, channel, new_thread)


def permission_warning(channel: discord.TextChannel, say: Language, *, new_thread: bool) -> str:
    warning = Phrase("⚠️ Allow Kamon {permissions} in {channel}.", channel=channel.mention)
    return say(warning, permissions=missing) if (missing := bot_lacks(channel, new_thread)) else ""
