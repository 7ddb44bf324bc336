"""Delivers a table's pending messages, and retries until they have arrived."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.delivery.answers import PendingAnswers
from bot.delivery.api_monitor import ApiMonitor
from bot.delivery.channels import Channels, belongs_to
from bot.delivery.open_hands import OpenHands
from bot.delivery.sender import Outdated, Sender
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.tables import blocking, notifications
from bot.tables.clock import SLACK
from bot.tables.table import Table
from data.records import Blocked, Ping, Pings, Reason

log = logging.getLogger(__name__)

_OVERDUE_SECONDS = 120
_VISIT_SECONDS = 30
_FOLLOWED = Reason.TURN, Reason.ROUND  # what an open hand shows by itself
_INVALID_BODY = 50035
_BLOCKS = {
    10003: Blocked.GONE,  # channel
    10004: Blocked.GONE,  # server
    50001: Blocked.FORBIDDEN,  # no access
    50013: Blocked.FORBIDDEN,  # no permission
    160005: Blocked.FORBIDDEN,  # thread locked
}


@dataclass
class Publisher:
    """Decides which message a table needs next. Recording it asks for another run.

    Edits and deletions are jobs of their own, so that one which Discord keeps waiting holds up no
    ping.
    """

    tables: Tables
    channels: Channels
    sender: Sender
    open_hands: OpenHands
    answers: PendingAnswers
    monitor: ApiMonitor
    now: Callable[[], float]
    grace_seconds: float = 20  # for someone who is looking to answer, before they are pinged

    def __post_init__(self) -> None:
        # Tables whose last publishing was cut short, and so may have left a second message.
        self.interrupted: set[int] = set()
        self._posting = Jobs("Table {}: publishing", self._publish)
        self._editing = Jobs("Table {}: editing its message", self._edit)
        self._deleting = Jobs("Table {}: deleting old messages", self._delete)
        self._jobs = self._posting, self._editing, self._deleting
        self.request = self._posting.request

    @property
    def overdue(self) -> int:
        """The number of tables whose messages have been failing for minutes."""
        return max(jobs.failing_for(_OVERDUE_SECONDS) for jobs in self._jobs)

    def retry_now(self) -> None:
        for jobs in self._jobs:
            jobs.retry_now()

    async def stop(self) -> None:
        await asyncio.gather(*(jobs.stop() for jobs in self._jobs))

    async def _publish(self, table_id: int) -> None:
        await self.answers.decided(table_id)
        table = await self.tables.get(table_id)
        readers = [ping.person for ping in table.delivery.pending]
        if table.last_clicker in readers or any(self.open_hands.is_here(table, p) for p in readers):
            await self.open_hands.refreshed(table_id)  # which may save a ping
            table = await self.tables.get(table_id)
        interrupted = table_id in self.interrupted
        self.interrupted.add(table_id)
        try:
            await (
                self._explain_pause(table)
                if table.delivery.blocked
                else self._deliver(table, interrupted)
            )
        except Outdated:
            await self._start_over(table_id)
        else:
            await self._tidy(table_id, sweep=interrupted)
            interrupted = False
        if not interrupted:
            self.interrupted.discard(table_id)

    async def _start_over(self, table_id: int) -> None:
        await self.tables.advance_clock(table_id)  # someone's quiet hours may have begun
        self.request(table_id)

    async def _deliver(self, table: Table, interrupted: bool) -> None:
        trying_again = table.delivery.blocked_at is not None
        if trying_again and blocking.caught_up(table):
            await self.tables.change(table.id, blocking.recover_if_caught_up)
            return
        if trying_again and self.monitor.near_ban:
            await self._block(table, Blocked.FORBIDDEN)
            return
        try:
            if trying_again and table.delivery.behind:  # no direct message leads to a stale table
                pings = await self.sender.pending(table, Pings.CHANNEL)
            else:
                table = await self._send_direct_pings(table)
                pings = await self.sender.pending(table, Pings.CHANNEL, Pings.DM)
            await self._send_to_channel(table, pings, interrupted)
        except discord.HTTPException as error:
            await self._refused(table, error)

    async def _send_direct_pings(self, table: Table) -> Table:
        for ping in await self.sender.pending(table, Pings.DM):
            if ping in table.delivery.pending and self._ready(table, ping):
                table = await self.sender.send_directly(table, ping)
        return table

    async def _send_to_channel(
        self, table: Table, pending: Sequence[Ping], interrupted: bool
    ) -> None:
        pings = notifications.first_batch(
            [p for p in pending if p.reason is not Reason.PAUSED and self._ready(table, p)]
        )
        if pings and self._spares_the_table(table, pings):
            if notifications.can_edit(table) or not table.delivery.behind:
                await self.sender.send_short(table, pings)
                return
            pings = []  # the table that they lead to goes first
        muted = await self.sender.pending(table, Pings.OFF)
        if not (pings or muted or table.delivery.behind):
            return
        if not pings and notifications.can_edit(table):
            self._editing.request(table.id)
            return
        try:
            await self.sender.post_table(table, pings, muted, repeated=interrupted)
        except discord.HTTPException as error:
            if error.code != _INVALID_BODY:
                raise
            log.error("Table %d: Discord refused its message as invalid: %s", table.id, error.text)
            if muted:
                raise  # only the table could have told them
            if pings:
                await self.sender.send_short(table, pings)
            await self.tables.update(table.id, notifications.marked_as_shown)

    def _ready(self, table: Table, ping: Ping) -> bool:
        """False while computers are yet to move, or while its reader may answer without it."""
        if ping.reason is Reason.ROUND and table.awaits_computer:
            return False
        since = self._in_view_since(table, ping)
        if since is None or not 0 <= self.now() - since < self.grace_seconds - SLACK:
            return True
        self._posting.request_in(since + self.grace_seconds - self.now(), table.id)
        return False

    def _in_view_since(self, table: Table, ping: Ping) -> float | None:
        followed = ping.reason in _FOLLOWED
        return self.open_hands.in_view_since(table, ping.person) if followed else None

    def _spares_the_table(self, table: Table, pings: Sequence[Ping]) -> bool:
        """True if these pings go in a short message. A new table would bury an open hand."""
        if table.delivery.blocked_at is not None:  # only posting it shows that it can be posted
            return False
        looking = any(self._in_view_since(table, ping) for ping in pings)
        return looking or notifications.need_own_message(table, pings)

    async def _edit(self, table_id: int) -> None:
        table = await self.tables.get(table_id)
        muted = await self.sender.pending(table, Pings.OFF)
        needed = (muted or table.delivery.behind) and not table.delivery.blocked
        if not (needed and notifications.can_edit(table)):
            return
        if self.tables.busy and not muted and self._moves_again_soon(table):
            self._editing.request_in(_VISIT_SECONDS, table_id)
            return
        try:
            await self.sender.edit_table(table, muted)
        except Outdated:
            await self._start_over(table_id)
        except discord.HTTPException as error:
            await self._refused(table, error)

    def _moves_again_soon(self, table: Table) -> bool:
        """True if the last mover is to move again, so that an edit would be outdated at once."""
        moves_again = table.moves and table.awaited and table.awaited == table.last_clicker
        return bool(moves_again) and self.tables.just_played(table.id)

    async def _refused(self, table: Table, error: discord.HTTPException) -> None:
        if table.delivery.blocked_at is None:
            log.warning("Table %d cannot be posted, and pauses: %s", table.id, error.text)
        otherwise = Blocked.FORBIDDEN if error.status == 403 else Blocked.REFUSED
        await self._block(table, _BLOCKS.get(error.code, otherwise))

    async def _block(self, table: Table, cause: Blocked) -> None:
        def block(latest: Table) -> Table:
            moved = latest.channel_id != table.channel_id
            return latest if moved else blocking.block(latest, cause, self.now())

        await self.tables.change(table.id, block)

    async def _explain_pause(self, table: Table) -> None:
        """Tell the players once in plain text, which may be allowed where a picture is not."""
        table = await self._send_direct_pings(table)
        news = [ping for ping in table.delivery.pending if ping.reason is Reason.PAUSED]
        spoken = [
            ping
            for ping in await self.sender.pending(table, Pings.CHANNEL, Pings.DM)
            if ping in news
        ]
        if spoken and table.delivery.blocked is not Blocked.GONE and not self.monitor.near_ban:
            with suppress(discord.HTTPException):
                await self.sender.send_short(table, spoken)
        if news:
            sent = partial(notifications.delivered, sent=table, pings=news, now=self.now())
            await self.tables.change(table.id, sent)

    async def _tidy(self, table_id: int, *, sweep: bool) -> None:
        table = await self.tables.get(table_id)
        if sweep and not table.delivery.blocked:
            found = await self.channels.recent(
                table.guild_id, table.channel_id, partial(belongs_to, table), table_id
            )
            table = await self.tables.update(
                table_id, partial(notifications.with_strays, found=found)
            )
        if table.delivery.obsolete:
            self._deleting.request(table_id)

    async def _delete(self, table_id: int) -> None:
        obsolete = (await self.tables.get(table_id)).delivery.obsolete
        for post in obsolete:
            await self.channels.delete(post)
        await self.tables.update(table_id, partial(notifications.deleted, posts=obsolete))
