"""Answering an interaction. Private screens leave through `privately` and nowhere else."""

import discord

from bot.ui.components import for_editing, for_sending
from bot.ui.screen import Screen


def on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def privately(
    interaction: discord.Interaction, screen: Screen, *, anew: bool = False
) -> int | None:
    """Show a screen to the clicker alone, and return its message's id.

    It replaces the clicked message if that is private too, unless `anew`.
    """
    if interaction.response.is_done():
        # Never an edit: after a deferred update, the original response may be the public table.
        message = await interaction.followup.send(**for_sending(screen), ephemeral=True, wait=True)
        return int(message.id)
    if on_private_message(interaction) and not anew:
        assert interaction.message is not None
        await interaction.response.edit_message(**for_editing(screen))
        return interaction.message.id
    response = await interaction.response.send_message(**for_sending(screen), ephemeral=True)
    return response.message_id


async def quietly(interaction: discord.Interaction) -> None:
    """Acknowledge a click whose effect the table's own message will show."""
    if not interaction.response.is_done():
        await interaction.response.defer()
