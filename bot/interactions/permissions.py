"""What the bot must be allowed to do."""

import discord

from bot.errors import Refusal
from bot.messages.words import listed

TO_INVITE_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


def may_post(interaction: discord.Interaction, has: discord.Permissions) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return has.send_messages_in_threads if in_thread else has.send_messages


def missing_permissions(interaction: discord.Interaction, *, new_thread: bool = False) -> str:
    """What the bot lacks to post a table here, in words. It can answer clicks without them."""
    if interaction.guild_id is None:
        return ""  # a direct message lists no permissions, and needs none
    has = interaction.app_permissions
    needs = {"View Channel": has.view_channel, "Attach Files": has.attach_files}
    if new_thread:
        needs["Create Public Threads"] = has.create_public_threads
    if new_thread or isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needs["Send Messages"] = has.send_messages
    missing = [f"**{name}**" for name, granted in needs.items() if not granted]
    return listed(missing) if missing else ""


def require_permissions(interaction: discord.Interaction, *, new_thread: bool = False) -> None:
    if missing := missing_permissions(interaction, new_thread=new_thread):
        raise Refusal(f"Kamon cannot run a table here: it needs {missing} in this channel.")
