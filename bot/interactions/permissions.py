"""What the bot must be allowed to do."""

import discord

from bot.errors import Refusal
from bot.services import Services
from engines.phrases import Phrase

VIEW_CHANNEL = Phrase("**View Channel**")
SEND_MESSAGES = Phrase("**Send Messages**")

SCOPES = "bot", "applications.commands"
TO_INVITE_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=TO_INVITE_WITH, scopes=SCOPES)


def may_post(interaction: discord.Interaction, has: discord.Permissions) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return has.send_messages_in_threads if in_thread else has.send_messages


async def require_posting(
    services: Services, interaction: discord.Interaction, *, new_thread: bool = False
) -> None:
    if obstacle := await obstacle_to_posting(services, interaction, new_thread=new_thread):
        raise Refusal("Kamon cannot run a table here. {obstacle}", obstacle=obstacle)


async def obstacle_to_posting(
    services: Services, interaction: discord.Interaction, *, new_thread: bool = False
) -> Phrase | None:
    """Say what keeps the bot from posting here and how to mend it, if anything does."""
    if interaction.guild_id is None:
        return None  # a direct message lists no permissions, and needs none
    if interaction.client.get_guild(interaction.guild_id) is None:
        return Phrase(
            "This server has added Kamon's commands, but not the bot itself. "
            "Someone with Manage Server can [add the bot](<{link}>).",
            link=invite_link(interaction.application_id),
        )
    if missing := missing_permissions(interaction.app_permissions, interaction.channel, new_thread):
        return Phrase(
            "A moderator must allow Kamon {permissions} in this channel.", permissions=missing
        )
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or interaction.app_permissions.manage_threads:
        return None
    if thread.locked:
        return Phrase("A moderator must unlock this thread.")
    if thread.is_private() and not await services.members.is_in(thread):
        return Phrase(
            "Kamon is not in this private thread. To add it, write a message that mentions it."
        )
    return None


def missing_permissions(
    has: discord.Permissions, channel: object, new_thread: bool
) -> list[Phrase]:
    needs = {
        VIEW_CHANNEL: has.view_channel,
        Phrase("**Attach Files**"): has.attach_files,
    }
    if new_thread:
        needs[Phrase("**Create Public Threads**")] = has.create_public_threads
    if new_thread or isinstance(channel, discord.Thread):
        needs[Phrase("**Send Messages in Threads**")] = has.send_messages_in_threads
    else:
        needs[SEND_MESSAGES] = has.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs[Phrase("**Connect**")] = has.connect
    return [name for name, granted in needs.items() if not granted]
