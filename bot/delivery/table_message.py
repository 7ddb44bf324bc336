"""Sending a table's one public message."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from bot.delivery.channels import Channels, EditRefused
from bot.delivery.languages import Languages
from bot.delivery.pings import Outdated, Pinger
from bot.delivery.renderer import Renderer
from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Post
from bot.runtime.tables import Tables
from bot.screens.table import table_post
from bot.tables import notifications
from bot.tables.table import Table
from data.records import Ping, Posted, Status

log = logging.getLogger(__name__)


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
        languages: Languages,
        pinger: Pinger,
        renderer: Renderer,
        now: Callable[[], float],
    ) -> None:
        self._channels = channels
        self._tables = tables
        self._presenters = presenters
        self._languages = languages
        self._pinger = pinger
        self._renderer = renderer
        self._now = now

    async def post(
        self, table: Table, pings: Sequence[Ping], unspoken: Sequence[Ping], *, repeated: bool
    ) -> None:
        """`unspoken` are for people whose pings are off. `repeated`: a try was cut short."""
        was = table.delivery
        # A mere replacement keeps the mentions that still stand, and makes no sound.
        mentions = pings or notifications.standing(table, was.mentioned)
        sending = _Sending(table, [*pings, *unspoken], mentions, bool(pings))
        message = await self._channels.post_for(
            table,
            table.channel_id,
            partial(self._compose, table, sending),
            occasion=(was.message_id, pings, table.rewound),
            silent=not pings,
        )
        posted = Posted(table.channel_id, message.id, tuple(mentions))
        await self.record(sending.shown, sending.delivers, posted)
        if repeated and message.content != sending.text:  # it is the earlier post, and out of date
            await self._tables.change(table.id, notifications.outdated)

    async def edit(self, table: Table, unspoken: Sequence[Ping]) -> None:
        """A message that refuses it is marked to be posted anew."""
        message_id = table.delivery.message_id
        assert message_id is not None
        sending = _Sending(table, unspoken, table.delivery.mentioned, pinging=False)
        try:
            await self._channels.edit(
                table.channel_id, message_id, partial(self._compose, table, sending)
            )
        except EditRefused as refusal:
            if not refusal.out_of_sight:
                log.warning(
                    "Table %d is posted anew, as its edit was refused: %s", table.id, refusal
                )
            if table.status is not Status.CLOSED or not refusal.out_of_sight:
                await self._tables.change(
                    table.id, partial(notifications.refused, message_id=message_id)
                )
                return
        await self.record(sending.shown, unspoken, None)

    async def record(self, shown: Table, pings: Sequence[Ping], posted: Posted | None) -> None:
        """The message shows this, and has delivered these pings."""

        def step(table: Table) -> Table:
            if not posted and table.delivery.message_id != shown.delivery.message_id:
                raise Outdated  # it was an edit, of a message that has been replaced meanwhile
            table = notifications.delivered(table, shown, pings, self._now())
            return notifications.posted(table, posted) if posted else table

        await self._tables.change(shown.id, step, shown=shown)

    async def _compose(self, table: Table, sending: _Sending) -> Post:
        """It shows the clock that its own arrival will start."""
        say = await self._languages.of_table(table)
        latest = await self._pinger.still_owing(table)
        arrived = partial(
            notifications.delivered, sent=latest, pings=sending.delivers, now=self._now()
        )
        sending.shown = await self._tables.foresee(latest, arrived)
        presenter = self._presenters[latest.game_id].speaking(say)
        post = await self._renderer.draw_unhurried(
            partial(table_post, sending.shown, presenter, sending.mentions, pinging=sending.pinging)
        )
        sending.text = post.text
        return post
