"""Sends every click to its handler. All it needs is in the click, so restarts lose nothing."""

from dataclasses import replace
from typing import Any, cast

import discord

from bot.tables.service import UnknownTable
from bot.tables.table import Table
from bot.ui import failures, replies
from bot.ui.actions import PREFIX, Action, UnknownControl, Verb, parse_custom_id
from bot.ui.click import Click
from bot.ui.handlers import HANDLERS
from bot.ui.house import House
from bot.ui.permissions import missing_permissions
from bot.ui.publisher import discard
from bot.ui.screens.dialogs import notice


async def route(house: House, interaction: discord.Interaction) -> None:
    data = cast("dict[str, Any]", interaction.data or {})
    if not data.get("custom_id", "").startswith(PREFIX):
        return  # a slash command, or a control of some other cog
    async with failures.explained(interaction):
        address, action = parse_custom_id(data["custom_id"])
        if action.verb is Verb.MENU:
            action = Action.parse(next(iter(data.get("values", ())), ""))
        if action.verb not in HANDLERS:
            raise UnknownControl
        click = Click(house, interaction, address, action)
        if address.table_id:
            await _at_table(click)
        else:
            await HANDLERS[action.verb](click)


async def _at_table(click: Click) -> None:
    table = await click.table()
    if table.guild_id != click.interaction.guild_id:
        raise UnknownTable
    async with failures.explained(click.interaction):
        await HANDLERS[click.action.verb](click)
    try:
        await _mend_message(click, table)
    finally:
        # Whatever became of the answer, a saved move stands and the table goes on.
        click.house.dealer.attend(table.id)


async def _mend_message(click: Click, table: Table) -> None:
    interaction = click.interaction
    if table.blocked and interaction.channel_id == table.channel_id:
        if missing := missing_permissions(interaction):
            text = f"⚠️ Kamon cannot update this table until it has {missing} in this channel."
            await replies.privately(interaction, notice(text), anew=True)
        else:
            await click.change(lambda table: replace(table, blocked=None))
    message = interaction.message
    if message and not message.flags.ephemeral and message.id < (table.message_id or 0):
        await discard(message)
