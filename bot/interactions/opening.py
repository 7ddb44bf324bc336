"""Opening a lobby where someone has asked for one."""

import discord

from bot.delivery import replies
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import announce_seated, person_of
from bot.interactions.permissions import require_posting
from bot.messages.markup import channel_link
from bot.messages.words import clipped, one_line
from bot.runtime.tables import Step
from bot.screens.dialogs import notice
from bot.screens.table import table_post
from bot.services import Services
from bot.tables.table import Table
from data.records import Ping, Pings, Posted, Reason


async def open_lobby(
    services: Services, interaction: discord.Interaction, presenter: AnyPresenter, prepare: Step
) -> None:
    """The lobby is the answer to the interaction."""
    await require_posting(services, interaction)
    await _require_room(services, interaction)
    assert interaction.channel_id is not None
    host = person_of(interaction)
    table = await services.tables.open(
        presenter.game_id, host, interaction.guild_id, interaction.channel_id, prepare
    )
    with services.answers.at(table.id):  # the publisher posts it only if the answer comes too late
        pings = await services.pinger.owed(table, Pings.CHANNEL)
        post = await services.renderer.draw(table_post, table, presenter, pings)
        if message_id := await replies.publicly(interaction, post):
            posted = Posted(table.channel_id, message_id, tuple(pings))
            await services.table_message.record(table, pings, posted)
    if message_id is None:
        await replies.privately(interaction, notice("Your table is open in this channel."))
    await _announce_host(services, interaction, table)


async def open_lobby_in_thread(
    services: Services, interaction: discord.Interaction, presenter: AnyPresenter, prepare: Step
) -> None:
    channel, host = interaction.channel, person_of(interaction)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened in a text channel. Start without `thread` here.")
    await require_posting(services, interaction, new_thread=True)
    if not interaction.permissions.create_public_threads:
        raise Refusal("You need the **Create Public Threads** permission to play in a thread.")
    await _require_room(services, interaction)
    await replies.quietly(interaction)
    name = clipped(f"{presenter.title} with {one_line(host.name)}", 100)
    thread = await services.threads.open(channel, name, presenter.title)
    table = await services.tables.open(
        presenter.game_id,
        host,
        interaction.guild_id,
        thread.id,
        lambda table: prepare(table).owing(Reason.HOSTING, [host.id]),
    )
    link = channel_link(table.guild_id, thread.id)
    await replies.privately(interaction, notice(f"Your table is open in {link}"))
    if Ping(host.id, Reason.HOSTING) not in await services.pinger.owed(table, Pings.CHANNEL):
        await services.threads.add(thread, host.id)  # as its mention would have
    await _announce_host(services, interaction, table)


async def _require_room(services: Services, interaction: discord.Interaction) -> None:
    await services.limits.require_room_for(interaction.user.id)
    await services.limits.require_room_in(interaction.guild_id)


async def _announce_host(
    services: Services, interaction: discord.Interaction, table: Table
) -> None:
    if table.invited or not table.computers:  # they expect other people
        await announce_seated(services, interaction, table)
