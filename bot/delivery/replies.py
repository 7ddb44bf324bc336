"""Answering an interaction. Private screens leave through `privately` and nowhere else."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.delivery.components import for_editing, for_sending
from bot.messages.blocks import Post, Screen

_PATIENCE_SECONDS = 2  # of Discord's three


def _turn_to_answer(interaction: discord.Interaction) -> asyncio.Lock:
    """An interaction takes one first answer, and counts as unanswered while that is on its way."""
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


async def privately(
    interaction: discord.Interaction, screen: Screen, *, anew: bool = False
) -> int | None:
    """Show a screen to the clicker alone, and return its message's id.

    It replaces the clicked message if that is private too, unless `anew`.
    """
    async with _turn_to_answer(interaction):
        if interaction.response.is_done():
            # Never an edit: after a deferred update, the original response may be the public table.
            message = await interaction.followup.send(
                **for_sending(screen), ephemeral=True, wait=True
            )
            return int(message.id)
        if interaction.message and interaction.message.flags.ephemeral and not anew:
            await interaction.response.edit_message(**for_editing(screen, interaction.id))
            return interaction.message.id
        response = await interaction.response.send_message(**for_sending(screen), ephemeral=True)
        return response.message_id


async def publicly(interaction: discord.Interaction, post: Post) -> int | None:
    """Answer with a message for everyone, and return its id, unless it is too late for that."""
    async with _turn_to_answer(interaction):
        if interaction.response.is_done():
            return None
        return (await interaction.response.send_message(**for_sending(post))).message_id


async def quietly(interaction: discord.Interaction) -> None:
    """Acknowledge a click, and show nothing yet."""
    async with _turn_to_answer(interaction):
        if not interaction.response.is_done():
            await interaction.response.defer()


@contextmanager
def in_time(interaction: discord.Interaction) -> Iterator[None]:
    """If the block is slow to answer a click, acknowledge it so that its answer can still come."""

    async def acknowledge() -> None:
        with suppress(discord.HTTPException):
            await quietly(interaction)

    def late() -> None:
        interaction.extras["acknowledging"] = asyncio.create_task(acknowledge())

    alarm = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, late)
    try:
        yield
    finally:
        alarm.cancel()
