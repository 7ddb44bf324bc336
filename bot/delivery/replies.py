"""Answering an interaction. Private screens leave through `privately` and nowhere else."""

import asyncio
import logging

import discord

from bot.delivery.components import for_editing, for_sending
from bot.messages.blocks import Post, Screen

log = logging.getLogger(__name__)

UNANSWERABLE = (10062, 40060)  # too late, or answered already


class Original(int):
    """The id of an interaction's first answer, which its token is promised to reach only by name.

    discord.py formats a message's id into the route, and would escape the name if given as text.
    """

    def __format__(self, spec: str) -> str:
        return "@original"


def _answer_lock(interaction: discord.Interaction) -> asyncio.Lock:
    """Return the lock that keeps an interaction from getting two first answers at once."""
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


async def privately(interaction: discord.Interaction, screen: Screen, *, anew: bool = False) -> int:
    """Show a screen to the clicker alone, and return the id by which to edit it.

    It replaces the clicked message if that is private too, unless `anew`.
    """
    async with _answer_lock(interaction):
        if interaction.extras.pop("thinking", False):
            return Original((await interaction.edit_original_response(**for_editing(screen))).id)
        if interaction.response.is_done():
            # Never an edit: after a deferred update, the original response may be the public table.
            message = await interaction.followup.send(
                **for_sending(screen), ephemeral=True, wait=True
            )
            return int(message.id)
        if interaction.message and interaction.message.flags.ephemeral and not anew:
            try:
                await interaction.response.edit_message(**for_editing(screen, interaction.id))
            except discord.HTTPException as error:
                if error.status != 400 or error.code in UNANSWERABLE:
                    raise
                log.warning("Discord refused the edit of a private message: %s", error)
            else:
                return Original(interaction.message.id)
        response = await interaction.response.send_message(**for_sending(screen), ephemeral=True)
        return Original(response.message_id or 0)


async def publicly(interaction: discord.Interaction, post: Post) -> int | None:
    """Answer with a message for everyone, and return its id, unless it is too late for that."""
    async with _answer_lock(interaction):
        if interaction.response.is_done():
            return None
        return (await interaction.response.send_message(**for_sending(post))).message_id


async def with_form(interaction: discord.Interaction, modal: discord.ui.Modal) -> bool:
    """Answer with a form, and return True, unless it is too late for that."""
    async with _answer_lock(interaction):
        if in_time := not interaction.response.is_done():
            await interaction.response.send_modal(modal)
        return in_time


async def quietly(interaction: discord.Interaction) -> None:
    """Acknowledge an interaction without showing anything. A command shows "thinking"."""
    async with _answer_lock(interaction):
        if not interaction.response.is_done():
            thinking = interaction.type is discord.InteractionType.application_command
            await interaction.response.defer(ephemeral=True, thinking=thinking)
            interaction.extras["thinking"] = thinking
