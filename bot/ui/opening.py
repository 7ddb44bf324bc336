"""Opening a lobby where someone has asked for one."""

import asyncio
from typing import Any

import discord

from bot.tables.table import Refusal
from bot.ui.click import person_of
from bot.ui.components import for_sending
from bot.ui.house import House
from bot.ui.permissions import missing_permissions
from bot.ui.presenter import Presenter
from bot.ui.screens.lobby import lobby_screen


async def open_lobby(
    house: House, interaction: discord.Interaction, presenter: Presenter[Any], computers: int = 0
) -> None:
    if missing := missing_permissions(interaction):
        raise Refusal(f"Kamon cannot run a table here: it needs {missing} in this channel.")
    assert interaction.channel_id is not None
    table = await house.tables.open(
        presenter.game,
        person_of(interaction),
        interaction.guild_id,
        interaction.channel_id,
        computers,
    )
    try:
        screen = await asyncio.to_thread(lobby_screen, table, presenter)
        response = await interaction.response.send_message(**for_sending(screen))
        await house.publisher.shown(table, response.message_id)
    finally:
        house.dealer.attend(table.id)  # posts the lobby if the answer came too late
