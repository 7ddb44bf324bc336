"""Sends every click to its handler. All it needs is in the click, so restarts lose nothing."""

import logging
from typing import Any, cast

import discord
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.channels import belongs_to
from bot.interactions import failures
from bot.interactions.click import Click
from bot.interactions.handlers import lobby, playing, presence, reading
from bot.interactions.permissions import missing_permissions
from bot.interactions.routes import Handler, Routes
from bot.interactions.throttle import Throttle
from bot.messages.actions import (
    MENU,
    PREFIX,
    Action,
    Address,
    parse_custom_id,
)
from bot.runtime.tables import UnknownTable
from bot.screens.dialogs import notice
from bot.services import Services
from bot.tables.presence import come_back
from data.errors import StorageError

log = logging.getLogger(__name__)


class RoutingBot(commands.Bot):
    """The bot as its cogs know it. A cog adds its own verbs to `routes`."""

    services: Services

    def __init__(self, clicks_per_second: int, **options: Any) -> None:
        super().__init__(**options)
        self.throttle = Throttle(clicks_per_second)
        self.routes = Routes()
        for handlers in (lobby, playing, presence, reading):
            self.routes.include(handlers.routes)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data or {})
        if not data.get("custom_id", "").startswith(PREFIX):
            return  # a slash command, or a control of some other cog
        with replies.in_time(interaction):
            async with failures.explained(interaction):
                self.throttle.admit(interaction.user.id)
                address, action = _read(data)
                click = Click(self.services, interaction, address)
                handle = self.routes.handler_of(action)
                await (_at_table(click, handle) if address.table_id else handle(click))


def _read(data: dict[str, Any]) -> tuple[Address, Action]:
    address, action = parse_custom_id(data["custom_id"])
    if action.word != MENU.word:
        return address, action
    value = next(iter(data.get("values", ())), "")
    return parse_custom_id(value) if value.startswith(PREFIX) else (address, Action.parse(value))


async def _at_table(click: Click, handle: Handler[()]) -> None:
    services, table = click.services, await click.table()
    seat = table.seat_of(click.user_id)
    if seat is None and table.guild_id != click.interaction.guild_id:
        raise UnknownTable
    try:
        with services.answers.at(table.id):
            if table.delivery.behind or table.awaits_computer:
                services.autoplay.request(table.id)  # in case its retries have run out
            async with failures.explained(click.interaction):
                if seat is not None and table.away(seat):
                    await click.change(lambda table: come_back(table, click.user_id))
                await handle(click)
        if table.delivery.blocked and click.interaction.channel_id == table.channel_id:
            await _unblock(click)
        await services.uptime.beat()
    except (StorageError, discord.HTTPException) as error:
        log.warning("Table %d: could not tidy up after a click: %s", table.id, error)
    await _remove_if_superseded(click)


async def _unblock(click: Click) -> None:
    interaction = click.interaction
    if missing := missing_permissions(interaction):
        cure = f"Kamon has {missing} in this channel"
    elif isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        cure = "this thread is unlocked"
    else:
        await click.change(lambda table: table.with_delivery(blocked=None))
        return
    text = f"⚠️ This table is paused until {cure}. Then press any button, or move it with `/games`."
    await replies.privately(interaction, notice(text), anew=True)


async def _remove_if_superseded(click: Click) -> None:
    """An old public message that outlived every attempt to delete it."""
    message = click.interaction.message
    if message is None or message.flags.ephemeral:
        return
    table = await click.table()
    if table.delivery.notice_id != message.id < (table.delivery.message_id or 0) and belongs_to(
        table, message
    ):
        await click.services.channels.delete(table, message.channel.id, message.id)
