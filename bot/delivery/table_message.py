"""Sending a table's one public message."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from bot.delivery.channels import Channels
from bot.delivery.pings import Pinger
from bot.delivery.renderer import Renderer
from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Post
from bot.runtime.tables import Tables
from bot.screens.table import table_post
from bot.tables import notifications
from bot.tables.table import Table
from data.records import Ping, Posted, Status


@dataclass
class _Sending:
    shown: Table
    delivers: Sequence[Ping]
    mentions: Sequence[Ping]
    pinging: bool
    text: str = ""


class TableMessage:
    def __init__(
        self,
        channels: Channels,
        tables: Tables,
        presenters: Mapping[str, AnyPresenter],
        pinger: Pinger,
        renderer: Renderer,
        now: Callable[[], float],
    ) -> None:
        self._channels = channels
        self._tables = tables
        self._presenters = presenters
        self._pinger = pinger
        self._renderer = renderer
        self._now = now

    async def send(
        self, table: Table, pings: Sequence[Ping], unspoken: Sequence[Ping], *, repeated: bool
    ) -> None:
        """Post it to ping, and otherwise edit it.

        `unspoken` are for people whose pings are off. It is `repeated` if a try was cut short.
        """
        was = table.delivery
        sending = _Sending(table, [*pings, *unspoken], was.mentioned, bool(pings))
        compose = partial(self._compose, table, sending)
        if (
            was.message_id
            and was.editable
            and was.message_channel_id == table.channel_id
            and not pings
        ):
            edited = await self._channels.edit(table, was.message_id, compose)
            if edited or table.status is Status.CLOSED:  # not worth reviving a thread for
                await self.record(sending.shown, sending.delivers, None)
                return
        # A mere replacement keeps the mentions that still stand, and makes no sound.
        sending.mentions = pings or notifications.standing(table, was.mentioned)
        occasion = was.message_id, pings
        message = await self._channels.post(
            table, table.channel_id, compose, occasion, silent=not pings
        )
        posted = Posted(table.channel_id, message.id, tuple(sending.mentions))
        await self.record(sending.shown, sending.delivers, posted)
        if repeated and message.content != sending.text:  # it is the earlier post, and out of date
            await self._tables.change(table.id, notifications.outdated)

    async def record(self, shown: Table, pings: Sequence[Ping], posted: Posted | None) -> None:
        """The message shows this, and has delivered these pings."""

        def step(table: Table) -> Table:
            table = notifications.delivered(table, shown, pings, self._now())
            return notifications.posted(table, posted) if posted else table

        await self._tables.change(shown.id, step, shown=shown)

    async def _compose(self, table: Table, sending: _Sending) -> Post:
        """It shows the clock that its own arrival will start."""
        latest = await self._pinger.still_owing(table)
        arrived = partial(
            notifications.delivered, sent=latest, pings=sending.delivers, now=self._now()
        )
        sending.shown = await self._tables.foresee(latest, arrived)
        presenter = self._presenters[latest.game_id]
        post = await self._renderer.draw_unhurried(
            partial(table_post, sending.shown, presenter, sending.mentions, pinging=sending.pinging)
        )
        sending.text = post.text
        return post
