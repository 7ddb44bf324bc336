"""Sends every click to its handler. All it needs is in the click, so restarts lose nothing."""

import logging
from typing import Any, cast

import discord
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.channels import has_control
from bot.interactions import access, failures
from bot.interactions.click import Click
from bot.interactions.handlers import lobby, playing, presence, reading
from bot.interactions.in_progress import InProgress, Throttle
from bot.interactions.permissions import obstacle_to_posting
from bot.interactions.routes import Handler, Routes
from bot.messages.actions import MENU, PREFIX, Action, Address, Payload, parse_custom_id
from bot.messages.blocks import lines
from bot.runtime.tables import key_of
from bot.screens.dialogs import notice
from bot.services import Services, now
from bot.tables import notices
from bot.tables.presence import come_back, renamed
from bot.tables.table import Table
from data.delivery import Delivery, Posted
from data.errors import StorageError

log = logging.getLogger(__name__)


class RoutingBot(commands.Bot):
    """The bot as its cogs know it. A cog adds its own verbs to `routes`."""

    services: Services

    def __init__(self, clicks_per_second: int, **options: Any) -> None:
        super().__init__(**options)
        self.throttle = Throttle(clicks_per_second)
        self.in_progress = InProgress()
        self.routes = Routes()
        for handlers in (lobby, playing, presence, reading):
            self.routes.include(handlers.routes)

    async def run_command(
        self, interaction: discord.Interaction, handler: Handler[*Payload], *payload: *Payload
    ) -> None:
        """Handle a slash command as a click is handled."""
        async with failures.explained(interaction):
            self.throttle.admit(interaction.user.id)
            await handler(Click(self.services, interaction), *payload)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data or {})
        if not data.get("custom_id", "").startswith(PREFIX):
            return  # a slash command, or a control of some other cog
        if not self.in_progress.admit(interaction):
            return
        async with failures.explained(interaction):
            await self.services.languages.note(interaction)
            self.throttle.admit(interaction.user.id)
            address, action = _read(data)
            click = Click(self.services, interaction, address)
            handle = self.routes.handler_of(action)
            await (at_table(click, handle) if address.table_id else handle(click))
        interaction.message = None  # an interaction is a cycle, and would keep it until collected


def _read(data: dict[str, Any]) -> tuple[Address, Action]:
    address, action = parse_custom_id(data["custom_id"])
    if action.word != MENU.word:
        return address, action
    value = next(iter(data.get("values", ())), "")
    return parse_custom_id(value) if value.startswith(PREFIX) else (address, Action.parse(value))


async def at_table(click: Click, handle: Handler[()]) -> None:
    services, table = click.services, await click.table()
    await access.require_admission(click, table)
    try:
        with services.answers.at(table.id, click.user_id):
            async with failures.explained(click.interaction):
                with services.monitor.watching():
                    await _note_presence(click, table)
                    await handle(click)
        if table.blocked and click.interaction.channel_id == table.channel_id:
            await _unblock(click)
        await services.uptime.beat()
        await _remove_if_superseded(click, table)
    except (StorageError, discord.HTTPException) as error:
        log.warning("Table %d: could not tidy up after a click: %s", table.id, error)


async def _note_presence(click: Click, table: Table) -> None:
    if (seat := table.seat_of(click.user_id)) is not None:
        await access.require_membership(click, table)
        if table.absent(seat):
            await click.services.tables.change(table.id, lambda t: come_back(t, click.user_id))

    def noted(table: Table, delivery: Delivery) -> tuple[Table, Delivery]:
        at_home = click.interaction.guild_id == table.guild_id  # elsewhere they have another name
        table = renamed(table, click.person) if at_home else table
        return notices.clicked(table, delivery, click.user_id)

    await click.services.tables.change_if_needed(table, noted)


async def _unblock(click: Click) -> None:
    if obstacle := await obstacle_to_posting(click.services, click.interaction):
        say = click.say
        text = lines(
            say("⚠️ This table is paused."), say(obstacle), say("Or move the table with `/games`.")
        )
        await replies.privately(click.interaction, notice(text), anew=True)
    else:
        await click.services.outbox.change(
            key_of(click.address.table_id), lambda d: d.retrying(now())
        )


async def _remove_if_superseded(click: Click, table: Table) -> None:
    """Delete the clicked message if it is an old one of the table that escaped deletion."""
    message = click.interaction.message
    if message is None or message.flags.ephemeral:
        return
    key = key_of(table.id)
    delivery, posted = await click.services.outbox.get(key), Posted(message.channel.id, message.id)
    older = message.id < (delivery.message_id or 0) and table.guild_id == click.interaction.guild_id
    if older and posted not in delivery.others and has_control(message, f"{PREFIX}{table.id}:"):
        await click.services.outbox.change(key, lambda latest: latest.with_others([posted]))
