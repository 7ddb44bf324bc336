"""Answering an interaction. Private screens leave through `privately` and nowhere else."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.delivery.components import for_editing, for_sending
from bot.messages.blocks import Post, Screen

log = logging.getLogger(__name__)

TOO_LATE, ANSWERED = UNANSWERABLE = 10062, 40060


class Original(int):
    """The id of an interaction's first answer, which its token is promised to reach only by name.

    discord.py formats a message's id into the route, and would escape the name if given as text.
    """

    def __format__(self, spec: str) -> str:
        return "@original"


@asynccontextmanager
async def _answering(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Keep an interaction from getting two first answers at once, and note if one is refused."""
    async with interaction.extras.setdefault("answering", asyncio.Lock()):
        try:
            yield
        except discord.HTTPException as error:
            if error.code not in UNANSWERABLE:
                interaction.extras["refused"] = True
            raise


async def privately(interaction: discord.Interaction, screen: Screen, *, anew: bool = False) -> int:
    """Show a screen to the clicker alone, and return the id by which to edit it.

    It replaces the clicked message if that is private too, unless `anew`.
    """
    try:
        async with _answering(interaction):
            if interaction.extras.pop("thinking", False):
                return Original(
                    (await interaction.edit_original_response(**for_editing(screen))).id
                )
            own = interaction.message
            if own and own.flags.ephemeral and not (anew or interaction.response.is_done()):
                await interaction.response.edit_message(**for_editing(screen, interaction.id))
                return Original(own.id)
            return await _send_privately(interaction, screen)
    except discord.HTTPException as error:
        if error.status not in (400, 403, 404) or error.code in UNANSWERABLE:
            raise
        log.warning("Discord refused a private message, which is sent anew: %s", error)
    async with _answering(interaction):
        return await _send_privately(interaction, screen)


async def _send_privately(interaction: discord.Interaction, screen: Screen) -> int:
    if not interaction.response.is_done():
        try:
            sent = await interaction.response.send_message(**for_sending(screen), ephemeral=True)
            return Original(sent.message_id or 0)
        except discord.HTTPException as error:
            # Discord may count an answer that it has refused, and then takes only a follow-up.
            if not (error.code == ANSWERED and interaction.extras.get("refused")):
                raise
    # Never an edit: after a deferred update, the original response may be the public table.
    return (await interaction.followup.send(**for_sending(screen), ephemeral=True, wait=True)).id


async def publicly(interaction: discord.Interaction, post: Post) -> int | None:
    """Answer with a message for everyone, and return its id, unless it is too late for that."""
    async with _answering(interaction):
        if interaction.response.is_done():
            return None
        return (await interaction.response.send_message(**for_sending(post))).message_id


async def with_form(interaction: discord.Interaction, modal: discord.ui.Modal) -> bool:
    """Answer with a form, and return True, unless it is too late for that."""
    async with _answering(interaction):
        if in_time := not interaction.response.is_done():
            await interaction.response.send_modal(modal)
        return in_time


async def quietly(interaction: discord.Interaction) -> None:
    """Acknowledge an interaction without showing anything. A command shows "thinking"."""
    async with _answering(interaction):
        if not interaction.response.is_done():
            thinking = interaction.type is discord.InteractionType.application_command
            await interaction.response.defer(ephemeral=True, thinking=thinking)
            interaction.extras["thinking"] = thinking
