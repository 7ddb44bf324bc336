"""Sends every click to its handler. All it needs is in the click, so restarts lose nothing."""

import logging
from dataclasses import replace
from typing import Any, cast

import discord

from bot.delivery import replies
from bot.delivery.channels import belongs_to
from bot.interactions import failures
from bot.interactions.click import Click
from bot.interactions.handlers import HANDLERS
from bot.interactions.permissions import missing_permissions
from bot.messages.actions import PREFIX, Action, UnknownControl, Verb, parse_custom_id
from bot.runtime.tables import UnknownTable
from bot.screens.dialogs import notice
from bot.services import Services
from bot.tables import presence
from data.errors import StorageError

log = logging.getLogger(__name__)


async def route(services: Services, interaction: discord.Interaction) -> None:
    data = cast("dict[str, Any]", interaction.data or {})
    if not data.get("custom_id", "").startswith(PREFIX):
        return  # a slash command, or a control of some other cog
    with replies.in_time(interaction):
        async with failures.explained(interaction):
            services.throttle.admit(interaction.user.id)
            click = _read(services, interaction, data)
            handle = _at_table if click.address.table_id else HANDLERS[click.action.verb]
            await handle(click)


def _read(services: Services, interaction: discord.Interaction, data: dict[str, Any]) -> Click:
    address, action = parse_custom_id(data["custom_id"])
    if action.verb is Verb.MENU:
        value = next(iter(data.get("values", ())), "")
        if value.startswith(PREFIX):
            address, action = parse_custom_id(value)
        else:
            action = Action.parse(value)
    if action.verb not in HANDLERS:
        raise UnknownControl
    return Click(services, interaction, address, action)


async def _at_table(click: Click) -> None:
    table = await click.table()
    seat = table.seat_of(click.user_id)
    if seat is None and table.guild_id != click.interaction.guild_id:
        raise UnknownTable
    try:
        async with failures.explained(click.interaction):
            if seat is not None and table.away(seat):
                await click.change(lambda table: presence.come_back(table, click.user_id))
            await HANDLERS[click.action.verb](click)
        if table.blocked and click.interaction.channel_id == table.channel_id:
            await _unblock(click)
        await click.services.tables.uptime.beat()
    except (StorageError, discord.HTTPException) as error:
        log.warning("Table %d: could not tidy up after a click: %s", table.id, error)
    finally:
        # Whatever became of the answer, a saved move stands and the table goes on.
        click.services.autoplay.request(table.id)
    await _remove_if_superseded(click)


async def _unblock(click: Click) -> None:
    interaction = click.interaction
    if missing := missing_permissions(interaction):
        cure = f"Kamon has {missing} in this channel"
    elif isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        cure = "this thread is unlocked"
    else:
        await click.change(lambda table: replace(table, blocked=None))
        return
    text = f"⚠️ This table is paused until {cure}. Then press any button, or move it with `/games`."
    await replies.privately(interaction, notice(text), anew=True)


async def _remove_if_superseded(click: Click) -> None:
    """An old public message that outlived every attempt to delete it."""
    message = click.interaction.message
    if message is None or message.flags.ephemeral:
        return
    table = await click.table()
    if table.notice_id != message.id < (table.message_id or 0) and belongs_to(table, message):
        await click.services.channels.delete(table, message.channel.id, message.id)
