"""Opening a lobby that someone has asked for."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

import discord

from bot.delivery import replies
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import Click
from bot.interactions.venue import Venue, bot_lacks, venue_for
from bot.messages.blocks import lines
from bot.messages.language import Language
from bot.messages.markup import channel_link
from bot.messages.words import clipped, one_line, shown_name
from bot.runtime.outbox import Amendment
from bot.runtime.tables import Step, key_of
from bot.screens.dialogs import notice
from bot.screens.hand import Showing
from bot.services import Services, now
from bot.tables import lobby
from bot.tables.hours import HOUR
from bot.tables.table import Person, Table
from data.delivery import Ping, Reason
from data.records import Pace, Pings, ServerSettings, Status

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


async def open_lobby(click: Click, request: LobbyRequest) -> None:
    services, interaction, host = click.services, click.interaction, click.person
    server = await services.store.servers.of(click.guild_id)
    venue = await venue_for(click, server, thread=request.thread)
    await services.limits.require_room_for(host.id)
    await services.limits.require_room_in(interaction.guild_id)
    await services.languages.remember(interaction)
    thread = None
    if venue.threads_in:
        await replies.quietly(interaction)
        with suppress(Refusal) if server.threads else nullcontext():  # it then opens in the channel
            thread = await thread_for(services, venue.threads_in, request.presenter.title, host)
    guests = [guest for guest in dict.fromkeys(request.guests) if guest.id != host.id]
    pinged = [g.id for g in guests if await services.invitations.may_ping(g.id, host.id)]

    def prepare(table: Table) -> Table:
        table = with_defaults(replace(table, parent_id=venue.parent_id), server, thread, request)
        return request.prepare(lobby.with_guests(table, guests))

    game_id = request.presenter.game_id
    pings = [Ping(guest, Reason.INVITED) for guest in pinged]
    pings += [Ping(host.id, Reason.HOSTING)] if thread else []
    table = await services.tables.open(
        game_id, host, interaction.guild_id, venue.channel_id, prepare, raising(pings)
    )
    with services.answers.at(table.id):
        await _answer(click, table, [g for g in guests if g.id not in pinged])
        if table.status is Status.PLAYING:  # it waits for nobody
            await services.open_hands.show(interaction, table, Showing(), anew=True)
    if thread and not await _is_mentioned_at_once(services, table, host.id):
        await services.threads.add(thread, host.id)  # as its mention would have
    await click.announce_seated(table)
    wanting = lobby.open_seats(table) and not (table.computers or table.state)
    if wanting and (pings := await role_pings(click, venue, server)):
        await services.tables.change(table.id, lambda t: t, raising(pings))


async def thread_for(
    services: Services, channel: discord.TextChannel, title: str, host: Person
) -> discord.Thread:
    say = await services.languages.of_server(channel.guild.id)
    name = say("{title} with {names}", title=title, names=one_line(host.name))
    return await services.threads.open(channel, clipped(name, 100), title)


def raising(pings: Iterable[Ping]) -> Amendment:
    return lambda delivery: delivery.raising(pings, now())


async def _is_mentioned_at_once(services: Services, table: Table, host: int) -> bool:
    conditions = await services.tables.conditions(table)
    awake = table.status is Status.LOBBY and not conditions.asleep_until(table, host)
    return awake and conditions.preferences[host].pings is Pings.CHANNEL


def with_defaults(
    table: Table, server: ServerSettings, thread: discord.Thread | None, request: LobbyRequest
) -> Table:
    if thread:
        table = replace(table, channel_id=thread.id, parent_id=thread.parent_id, own_thread=True)
    pace, length = request.pace or server.pace, request.length or server.length
    options = {**table.options, table.game.length.name: table.game.length_named(length)}
    return replace(table, pace=pace, options=options).with_seat(0, agreed_pace=pace)


async def _answer(click: Click, table: Table, unpinged: Sequence[Person]) -> None:
    """Answer with the lobby itself, if it is in this channel and there is still time."""
    interaction, dispatcher = click.interaction, click.services.dispatcher
    here, key = table.channel_id == interaction.channel_id, key_of(table.id)
    posted = here and await dispatcher.post_as_answer(key, interaction, not table.state)
    link = channel_link(table.guild_id, table.channel_id)
    elsewhere = None if posted else click.say("Your table is open in {link}", link=link)
    if text := lines(elsewhere, not_pinged(unpinged, click.say)):
        await click.answer(notice(text), anew=True)


def not_pinged(guests: Sequence[Person], say: Language) -> str | None:
    if not guests:
        return None
    return say(
        "Kamon has not pinged {names}. They have turned invitations off, or have had "
        "several today. They can still join.",
        names=[shown_name(guest.name) for guest in guests],
    )


async def role_pings(click: Click, venue: Venue, server: ServerSettings) -> list[Ping]:
    """Return a ping for the server's role, if it can have one now, which is then counted."""
    channel = click.interaction.client.get_channel(venue.parent_id or venue.channel_id)
    if not isinstance(channel, discord.TextChannel) or bot_lacks(channel, new_thread=False):
        return []
    servers, apart = click.services.store.servers, ROLE_PING_HOURS * HOUR
    if server.role_id and await servers.claim_role_ping(channel.guild.id, now(), apart):
        return [Ping(server.role_id, Reason.SEATS)]
    return []
