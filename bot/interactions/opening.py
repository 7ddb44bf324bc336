"""Opening a lobby where someone has asked for one."""

from collections.abc import Sequence

import discord

from bot.delivery import replies
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import person_of
from bot.interactions.permissions import require_permissions
from bot.messages.markup import channel_link
from bot.messages.words import clipped, one_line
from bot.runtime.tables import Step
from bot.screens.dialogs import notice
from bot.screens.table import table_screen
from bot.services import Services
from bot.tables.table import Table
from data.records import Pings


async def open_lobby(
    services: Services, interaction: discord.Interaction, presenter: AnyPresenter, prepare: Step
) -> None:
    """The lobby is the answer to the interaction."""
    require_permissions(interaction)
    await _require_room(services, interaction)
    assert interaction.channel_id is not None
    host = person_of(interaction)
    table = await services.tables.open(
        presenter.game_id, host, interaction.guild_id, interaction.channel_id, prepare
    )
    with services.answers.at(table.id):  # the publisher posts it only if the answer comes too late
        pinged = await _to_mention(services, table)
        screen = await services.renderer.draw(table_screen, table, presenter, pinged)
        if message_id := await replies.publicly(interaction, screen, pinged):
            await services.publisher.shown(table, message_id)


async def open_lobby_in_thread(
    services: Services, interaction: discord.Interaction, presenter: AnyPresenter, prepare: Step
) -> None:
    channel, host = interaction.channel, person_of(interaction)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A thread can only be opened in a text channel. Start without `thread` here.")
    require_permissions(interaction, new_thread=True)
    if not interaction.permissions.create_public_threads:
        raise Refusal("You need the **Create Public Threads** permission to play in a thread.")
    await _require_room(services, interaction)
    await interaction.response.defer(ephemeral=True, thinking=True)
    name = clipped(f"{presenter.title} with {one_line(host.name)}", 100)
    thread_id = await services.channels.open_thread(channel, name, host.id)
    # The first post pings the host too, since a mention is what adds people to a thread.
    table = await services.tables.open(
        presenter.game_id,
        host,
        interaction.guild_id,
        thread_id,
        lambda table: prepare(table).with_ping(),
    )
    link = channel_link(table.guild_id, thread_id)
    await replies.privately(interaction, notice(f"Your table is open in {link}"))


async def _require_room(services: Services, interaction: discord.Interaction) -> None:
    await services.limits.require_room_for(interaction.user.id)
    await services.limits.require_room_in(interaction.guild_id)


async def _to_mention(services: Services, table: Table) -> Sequence[int]:
    """The lobby must be answered at once, so guests who like direct messages are mentioned too."""
    awake = await services.pinger.hold_for_sleepers(table, table.invited)
    return [
        guest for guest in awake if (await services.preferences.of(guest)).pings is not Pings.OFF
    ]
