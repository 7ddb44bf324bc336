"""What the bot must be allowed to do."""

import discord

from bot.errors import Refusal
from bot.messages.words import listed
from bot.services import Services

_TO_INVITE_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_TO_INVITE_WITH)


def may_post(interaction: discord.Interaction, has: discord.Permissions) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return has.send_messages_in_threads if in_thread else has.send_messages


async def require_posting(
    services: Services, interaction: discord.Interaction, *, new_thread: bool = False
) -> None:
    if obstacle := await obstacle_to_posting(services, interaction, new_thread=new_thread):
        raise Refusal(f"Kamon cannot run a table here. {obstacle}")


async def obstacle_to_posting(
    services: Services, interaction: discord.Interaction, *, new_thread: bool = False
) -> str | None:
    """With its cure. The bot can answer an interaction where it cannot post."""
    if interaction.guild_id is None:
        return None  # a direct message lists no permissions, and needs none
    if interaction.client.get_guild(interaction.guild_id) is None:
        link = invite_link(interaction.application_id)
        return (
            "This server has added Kamon's commands, but not the bot itself. "
            f"Someone with Manage Server can [add the bot](<{link}>)."
        )
    if missing := missing_permissions(interaction.app_permissions, interaction.channel, new_thread):
        return f"A moderator must allow Kamon {listed(missing)} in this channel."
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or interaction.app_permissions.manage_threads:
        return None
    if thread.locked:
        return "A moderator must unlock this thread."
    if thread.is_private() and not await services.members.is_in(thread):
        return "Kamon is not in this private thread. To add it, write a message that mentions it."
    return None


def missing_permissions(has: discord.Permissions, channel: object, new_thread: bool) -> list[str]:
    needs = {"View Channel": has.view_channel, "Attach Files": has.attach_files}
    if new_thread:
        needs["Create Public Threads"] = has.create_public_threads
    if new_thread or isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needs["Send Messages"] = has.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs["Connect"] = has.connect
    return [f"**{name}**" for name, granted in needs.items() if not granted]
