"""Keeps each table's public message up to date."""

import logging
from collections.abc import Iterable, Mapping
from functools import partial

import discord

from bot.delivery.answers import PendingAnswers
from bot.delivery.channels import Channels
from bot.delivery.pings import Pinger
from bot.gamekit.presenter import AnyPresenter
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.screens.notice import notice_news, notice_screen, wants_notice
from bot.screens.table import table_news, table_screen
from bot.tables import notifications
from bot.tables.table import Table
from data.records import Blocked, Status

log = logging.getLogger(__name__)

_INVALID_BODY = 50035
_BLOCKS = {
    10003: Blocked.GONE,  # channel
    10004: Blocked.GONE,  # server
    50001: Blocked.FORBIDDEN,  # no access
    50013: Blocked.FORBIDDEN,  # no permission
    160005: Blocked.FORBIDDEN,  # thread locked
}


class Publisher:
    def __init__(
        self,
        channels: Channels,
        tables: Tables,
        presenters: Mapping[str, AnyPresenter],
        pinger: Pinger,
        answers: PendingAnswers,
    ) -> None:
        self._channels = channels
        self._tables = tables
        self._presenters = presenters
        self._pinger = pinger
        self._answers = answers
        # Tables whose last publishing was cut short, and so may have left a second message.
        self._doubtful: set[int] = set()
        self._jobs = Jobs("Table {}: publishing", self._publish)

    def request(self, table_id: int) -> None:
        self._jobs.request(table_id)

    def were_interrupted(self, table_ids: Iterable[int]) -> None:
        self._doubtful.update(table_ids)

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _publish(self, table_id: int) -> None:
        await self._answers.sent(table_id)
        table = await self._tables.get(table_id)
        if not table.delivery.behind or table.delivery.blocked:
            return
        in_doubt = table_id in self._doubtful
        self._doubtful.add(table_id)
        try:
            notice_id = await self._announce_round(table)
            message_id = await self._show(table, in_doubt=in_doubt)
            for stray in await self._channels.strays(table) if in_doubt else ():
                if stray not in (message_id, notice_id):
                    await self._channels.delete(table, table.channel_id, stray)
        except discord.HTTPException as error:
            await self._failed(table, error)
        else:
            await self.shown(table, message_id)
            self._doubtful.discard(table_id)

    async def shown(self, table: Table, message_id: int | None) -> None:
        """Record that this message shows the table as it was then."""
        step = partial(
            Table.with_delivery,
            message_id=message_id,
            message_channel_id=table.channel_id,
            shown_revision=table.delivery.revision,
            shown_pings=table.delivery.pings,
        )
        await self._tables.note(table.id, step)

    async def _failed(self, table: Table, error: discord.HTTPException) -> None:
        if error.code == _INVALID_BODY:
            log.error("Table %d: Discord refused its message as invalid: %s", table.id, error.text)
            return
        blocked = _BLOCKS.get(error.code, Blocked.FORBIDDEN if error.status == 403 else None)
        if blocked is None:
            raise error
        log.warning("Table %d cannot be posted, and pauses: %s", table.id, error.text)

        def block(latest: Table) -> Table:
            moved = latest.channel_id != table.channel_id
            return latest if moved else latest.with_delivery(blocked=blocked)

        await self._tables.change(table.id, block)

    async def _show(self, table: Table, *, in_doubt: bool) -> int:
        presenter, old = self._presenters[table.game_id], table.delivery.message_id
        to_ping = notifications.to_ping(table) if table.delivery.owes_ping else []
        if to_ping and table.status is not Status.PLAYING:  # a turn's ping has waited already
            to_ping = await self._pinger.hold_for_sleepers(table, to_ping)
        pinged = await self._pinger.reach(table, to_ping, table_news(table, presenter))
        screen = partial(table_screen, table, presenter, pinged)
        # An edit notifies nobody, and leaves the table wherever the chat has pushed it.
        in_place = not to_ping and table.delivery.message_channel_id == table.channel_id
        if old and in_place:
            edited = await self._channels.edit(table, old, screen)
            if edited or table.status is Status.CLOSED:  # not worth reviving a thread for
                return old
        new = await self._channels.post(
            table, screen, pinged, (table.delivery.pings, old), repeated=in_doubt
        )
        await self._discard(table, old)
        return new

    async def _announce_round(self, table: Table) -> int | None:
        """Each round's notice replaces the last, and is posted above the table. Returns its id."""
        presenter = self._presenters[table.game_id]
        announced, wanted = table.delivery.notice_round_start, wants_notice(table, presenter)
        # Until the computers have moved, it is not known whom the table itself will ping.
        fresh = wanted and announced != table.round_start and not table.awaits_computer
        moved = table.delivery.message_channel_id not in (None, table.channel_id)
        outdated = table.delivery.notice_id and (
            moved or not wanted or announced != table.round_start
        )
        if not (fresh or outdated):
            return table.delivery.notice_id
        notice_id = None
        if fresh:
            others = [person for person in table.people_present if person != table.awaited]
            awake = await self._pinger.awake(table, others)
            pinged = await self._pinger.reach(table, awake, notice_news(presenter))
            screen, announced = partial(notice_screen, table, presenter, pinged), table.round_start
            notice_id = await self._channels.post(table, screen, pinged, ("round", announced))
        await self._discard(table, table.delivery.notice_id)
        await self._tables.note(
            table.id,
            partial(Table.with_delivery, notice_id=notice_id, notice_round_start=announced),
        )
        return notice_id

    async def _discard(self, table: Table, message_id: int | None) -> None:
        if message_id:
            await self._channels.delete(
                table, table.delivery.message_channel_id or table.channel_id, message_id
            )
