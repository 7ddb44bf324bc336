"""Sends every click to its handler. All it needs is in the click, so restarts lose nothing."""

from dataclasses import replace
from typing import Any, cast

import discord

from bot.tables import presence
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
            value = next(iter(data.get("values", ())), "")
            address, action = (
                parse_custom_id(value)
                if value.startswith(PREFIX)
                else (address, Action.parse(value))
            )
        if action.verb not in HANDLERS:
            raise UnknownControl
        click = Click(house, interaction, address, action)
        if address.table_id:
            await _at_table(click)
        else:
            await HANDLERS[action.verb](click)


async def _at_table(click: Click) -> None:
    table = await click.table()
    seat = table.seat_of(click.user_id)
    if seat is None and table.guild_id != click.interaction.guild_id:
        raise UnknownTable
    async with failures.explained(click.interaction):
        if seat is not None and table.away(seat):
            await click.change(lambda table: presence.come_back(table, click.user_id))
        await HANDLERS[click.action.verb](click)
    try:
        await _mend_message(click, await click.table())
        await click.house.tables.uptime.beat()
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
    if message is None or message.flags.ephemeral or message.id == table.notice_id:
        return
    if message.id < (table.message_id or 0) and _belongs_to(table, message):
        await discard(message)


def _belongs_to(table: Table, message: discord.Message) -> bool:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    return any(
        str(getattr(item, "custom_id", "")).startswith(f"{PREFIX}{table.id}:") for item in items
    )
