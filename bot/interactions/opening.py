"""Opening a lobby that someone has asked for."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

import discord

from bot.delivery import priorities, replies
from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import announce_seated, person_of
from bot.interactions.venue import bot_lacks, venue_for
from bot.messages.blocks import Post, lines
from bot.messages.language import Language
from bot.messages.markup import channel_link
from bot.messages.words import clipped, one_line, shown_name
from bot.runtime.tables import Step
from bot.screens.dialogs import notice
from bot.screens.hand import Showing
from bot.screens.pings import role_ping
from bot.screens.table import table_post
from bot.services import Services, now
from bot.tables import lobby
from bot.tables.hours import HOUR
from bot.tables.table import Person, Table
from data.records import Pace, Ping, Pings, Posted, Reason, ServerSettings, Status

log = logging.getLogger(__name__)

ROLE_PING_HOURS = 6  # apart, at the least


@dataclass(frozen=True)
class LobbyRequest:
    """The lobby that someone asks for. A field that is None takes the server's default."""

    presenter: AnyPresenter
    prepare: Step = lambda table: table
    guests: Sequence[Person] = ()
    pace: Pace | None = None
    length: str | None = None  # "short" or "full"
    thread: bool = False


async def open_lobby(
    services: Services, interaction: discord.Interaction, request: LobbyRequest
) -> None:
    server, host = (
        await services.store.servers.of(interaction.guild_id),
        person_of(services, interaction),
    )
    venue = await venue_for(services, interaction, server, thread=request.thread)
    await services.limits.require_room_for(host.id)
    await services.limits.require_room_in(interaction.guild_id)
    await services.languages.remember(interaction)
    thread = None
    if venue.threads_in:
        await replies.quietly(interaction)
        say = await services.languages.of_server(venue.threads_in.guild.id)
        name = clipped(
            say("{title} with {names}", title=request.presenter.title, names=one_line(host.name)),
            100,
        )
        with suppress(Refusal) if server.threads else nullcontext():  # it then opens in the channel
            thread = await services.threads.open(venue.threads_in, name, request.presenter.title)
    guests = [guest for guest in dict.fromkeys(request.guests) if guest.id != host.id]
    pinged = [g.id for g in guests if await services.invitations.may_ping(g.id, host.id)]

    def prepare(table: Table) -> Table:
        parent_id = thread.parent_id if thread else venue.parent_id
        table = replace(_with_defaults(table, request, server), parent_id=parent_id)
        table = request.prepare(lobby.with_guests(table, guests, pinged))
        return table.with_pings(Reason.HOSTING, [host.id] if thread else [])

    channel_id = thread.id if thread else venue.channel_id
    game_id = request.presenter.game_id
    table = await services.tables.open(game_id, host, interaction.guild_id, channel_id, prepare)
    with services.answers.at(table.id):
        await _answer(services, interaction, table, [g for g in guests if g.id not in pinged])
        if table.status is Status.PLAYING:  # it waits for nobody
            await services.open_hands.show(interaction, table, Showing(), anew=True)
    if thread and Ping(host.id, Reason.HOSTING) not in await services.sender.pending(
        table, Pings.CHANNEL
    ):
        await services.threads.add(thread, host.id)  # as its mention would have
    await announce_seated(services, interaction, table)
    if server.role_id and lobby.open_seats(table) and not (table.computers or table.state):
        await _ping_role(services, interaction.client, table, server.role_id)


def _with_defaults(table: Table, request: LobbyRequest, server: ServerSettings) -> Table:
    pace, length = request.pace or server.pace, request.length or server.length
    options = {**table.options, table.game.length.name: table.game.length_named(length)}
    return replace(table, pace=pace, options=options).with_seat(0, agreed_pace=pace)


async def _answer(
    services: Services, interaction: discord.Interaction, table: Table, unpinged: Sequence[Person]
) -> None:
    """Answer with the lobby itself, if it is in this channel and there is still time."""
    message_id = None
    if table.channel_id == interaction.channel_id:
        pings = [] if table.state else await services.sender.pending(table, Pings.CHANNEL)
        presenter = await services.languages.presenter_at(table)
        post = await services.renderer.draw(table_post, table, presenter, pings)
        if message_id := await replies.publicly(interaction, post):
            posted = Posted(table.channel_id, message_id, tuple(pings))
            await services.sender.record(table, pings, posted)
    link = channel_link(table.guild_id, table.channel_id)
    say = language_of(interaction)
    elsewhere = None if message_id else say("Your table is open in {link}", link=link)
    text = lines(elsewhere, not_pinged(unpinged, say))
    if text:
        await replies.privately(interaction, notice(text), anew=True)


def not_pinged(guests: Sequence[Person], say: Language) -> str | None:
    if not guests:
        return None
    return say(
        "Kamon has not pinged {names}. They have turned invitations off, or have had "
        "several today. They can still join.",
        names=[shown_name(guest.name) for guest in guests],
    )


async def _ping_role(
    services: Services, client: discord.Client, table: Table, role_id: int
) -> None:
    """Ping the server's role outside any thread, which a ping would add all its members to."""
    channel = client.get_channel(table.parent_id or table.channel_id)
    if not isinstance(channel, discord.TextChannel) or bot_lacks(channel, new_thread=False):
        return

    async def compose() -> Post:
        return role_ping(table, await services.languages.presenter_at(table), role_id)

    if await services.store.servers.claim_role_ping(
        channel.guild.id, now(), ROLE_PING_HOURS * HOUR
    ):
        try:
            message = await services.channels.post(channel.id, compose, priorities.EDIT)
        except (discord.HTTPException, DiscordUnavailable) as error:
            log.warning("Table %d: its server's role could not be pinged: %s", table.id, error)
        else:
            adverts = (Posted(channel.id, message.id),)
            await services.tables.change(table.id, lambda t: t.with_delivery(adverts=adverts))
