"""Sending one message about a table, and recording that it has arrived."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import discord

from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.channels import Channels, EditRefused
from bot.delivery.languages import Languages
from bot.delivery.renderer import Renderer
from bot.hooks import Hooks
from bot.messages.blocks import Post
from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import Step, Tables
from bot.screens.pings import direct_ping, short_ping
from bot.screens.table import table_post
from bot.tables import clock, notifications
from bot.tables.table import Table
from data.records import Ping, Pings, Posted, Status

log = logging.getLogger(__name__)

_DM_REFUSED = (50007, 50278)


class Outdated(Exception):
    """The table's pings have changed while a message waited its turn."""


@dataclass
class _Message:
    """A message that is composed when its call is let through, from the table as it then is."""

    tables: Tables
    table: Table
    make: Callable[[Table], Awaitable[Post]]
    on_arrival: Step | None = None  # the message shows the table as this step will leave it
    text: str = ""

    async def compose(self) -> Post:
        latest = await self.tables.get(self.table.id)
        conditions = await self.tables.conditions(latest)
        asleep = any(
            clock.deferred_until(latest, ping, conditions) for ping in latest.delivery.pending
        )
        if asleep or _what_and_where(latest) != _what_and_where(self.table):
            raise Outdated
        if self.on_arrival:
            latest = await self.tables.preview(latest, self.on_arrival)
        self.table = latest
        post = await self.make(latest)
        self.text = post.text
        return post


def _what_and_where(table: Table) -> tuple[object, ...]:
    return table.delivery.pending, table.channel_id, table.delivery.message_id


@dataclass
class Sender:
    tables: Tables
    channels: Channels
    languages: Languages
    preferences: PreferenceCache
    renderer: Renderer
    hooks: Hooks
    now: Callable[[], float]

    async def pending(self, table: Table, *ways: Pings) -> list[Ping]:
        """The table's pending pings to those who have chosen one of these ways."""
        chosen = await self.preferences.of_all({ping.person for ping in table.delivery.pending})

        def way(person: int) -> Pings:
            already_direct = table.guild_id is None and chosen[person].pings is Pings.DM
            return Pings.CHANNEL if already_direct else chosen[person].pings

        return [ping for ping in table.delivery.pending if way(ping.person) in ways]

    async def post_table(
        self, table: Table, pings: Sequence[Ping], muted: Sequence[Ping], *, repeated: bool
    ) -> None:
        """Post the table anew. `repeated` says that an earlier try may have posted it already."""
        was = table.delivery
        mentions = pings or was.mentioned  # a mere replacement keeps them, and makes no sound
        message = self._table_message(table, [*pings, *muted], mentions)
        occasion = was.message_id, pings, table.rewound
        sent = await self.channels.post_for(
            table, table.channel_id, message.compose, occasion, silent=not pings
        )
        posted = Posted(table.channel_id, sent.id, tuple(mentions))
        await self.record(message.table, [*pings, *muted], posted)
        if repeated and sent.content != message.text:  # it is the earlier post, and out of date
            await self.tables.change(table.id, notifications.outdated)

    async def edit_table(self, table: Table, muted: Sequence[Ping]) -> None:
        """Edit the table's message. If Discord refuses, it is marked to be posted anew."""
        message_id = table.delivery.message_id
        assert message_id is not None
        message = self._table_message(table, muted, table.delivery.mentioned)
        try:
            await self.channels.edit(table.channel_id, message_id, message.compose)
        except EditRefused as why:
            if not why.out_of_sight:
                log.warning("Table %d is posted anew, as its edit was refused: %s", table.id, why)
            if table.status is not Status.CLOSED or not why.out_of_sight:
                refused = partial(notifications.refused, message_id=message_id)
                await self.tables.change(table.id, refused)
                return
        await self.record(message.table, muted, None)

    async def record(self, shown: Table, pings: Sequence[Ping], posted: Posted | None) -> None:
        """Record that the table's message shows this, and has delivered these pings."""

        def step(table: Table) -> Table:
            if not posted and table.delivery.message_id != shown.delivery.message_id:
                raise Outdated  # it was an edit, of a message that has been replaced meanwhile
            table = notifications.delivered(table, shown, pings, self.now())
            return notifications.posted(table, posted) if posted else table

        await self.tables.change(shown.id, step, shown=shown)

    async def send_short(self, table: Table, pings: Sequence[Ping]) -> None:
        """Ping in a message of its own, with no picture, which is deleted once it has served."""

        async def make(latest: Table) -> Post:
            presenter = await self.languages.presenter_at(latest)
            return short_ping(latest, presenter, pings, self.hooks.offers_with_result(latest))

        await self._send_pings(table, table.channel_id, make, pings)

    async def send_directly(self, table: Table, ping: Ping) -> Table:
        """Ping by direct message. If that fails it stays pending, for the channel to carry."""

        async def make(latest: Table) -> Post:
            say = await self.languages.of_person(ping.person)
            presenter = self.languages.presenters[latest.game_id].speaking(say)
            return direct_ping(latest, presenter, [ping], self.hooks.offers_with_result(latest))

        try:
            priority = self.channels.priority_of(table)
            channel_id = await self.channels.direct_channel(ping.person, priority, table.id)
            return await self._send_pings(table, channel_id, make, [ping], direct=True)
        except (discord.HTTPException, DiscordUnavailable) as error:
            if isinstance(error, discord.HTTPException) and error.code in _DM_REFUSED:
                await self.preferences.change(ping.person, pings=Pings.CHANNEL)
            else:
                log.warning("Table %d: a direct message failed: %s", table.id, error)
            return table

    async def _send_pings(
        self,
        table: Table,
        channel_id: int,
        make: Callable[[Table], Awaitable[Post]],
        pings: Sequence[Ping],
        *,
        direct: bool = False,
    ) -> Table:
        message, occasion = (
            _Message(self.tables, table, make),
            (pings, len(table.moves), table.pace),
        )
        sent = await self.channels.post_for(table, channel_id, message.compose, occasion)
        posts = () if direct else (Posted(channel_id, sent.id, tuple(pings)),)

        def step(latest: Table) -> Table:
            latest = notifications.delivered(latest, message.table, pings, self.now())
            return latest.with_delivery(short_pings=(*latest.delivery.short_pings, *posts))

        return await self.tables.change(table.id, step)

    def _table_message(
        self, table: Table, delivers: Sequence[Ping], mentions: Sequence[Ping]
    ) -> _Message:
        async def make(latest: Table) -> Post:
            presenter = await self.languages.presenter_at(latest)
            offers = self.hooks.offers_with_result(latest)
            return await self.renderer.draw_in_background(
                partial(table_post, latest, presenter, mentions, offers=offers)
            )

        def arrived(latest: Table) -> Table:
            return notifications.delivered(latest, latest, delivers, self.now())

        return _Message(self.tables, table, make, arrived if delivers else None)
