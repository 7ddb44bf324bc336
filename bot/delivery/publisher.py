"""Delivers whatever a table owes its channel and its people, until it is delivered."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.answers import PendingAnswers
from bot.delivery.api_monitor import ApiMonitor
from bot.delivery.channels import Channels, belongs_to
from bot.delivery.open_hands import OpenHands
from bot.delivery.pings import Outdated, Pinger
from bot.delivery.table_message import TableMessage
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.tables import blocking, notifications
from bot.tables.table import Table
from data.records import Blocked, Ping, Pings, Reason

log = logging.getLogger(__name__)

_OVERDUE_SECONDS = 120
_VISIT_SECONDS = 30
_INVALID_BODY = 50035
_BLOCKS = {
    10003: Blocked.GONE,  # channel
    10004: Blocked.GONE,  # server
    50001: Blocked.FORBIDDEN,  # no access
    50013: Blocked.FORBIDDEN,  # no permission
    160005: Blocked.FORBIDDEN,  # thread locked
}


class Publisher:
    """Recording a delivery changes the table, which asks for another run if anything is left.

    Edits and deletions are jobs of their own, so that one which Discord keeps waiting holds up no
    ping.
    """

    def __init__(
        self,
        tables: Tables,
        channels: Channels,
        message: TableMessage,
        pinger: Pinger,
        open_hands: OpenHands,
        answers: PendingAnswers,
        monitor: ApiMonitor,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._channels = channels
        self._message = message
        self._pinger = pinger
        self._open_hands = open_hands
        self._answers = answers
        self._monitor = monitor
        self._now = now
        # Tables whose last publishing was cut short, and so may have left a second message.
        self._doubtful: set[int] = set()
        self._posting = Jobs("Table {}: publishing", self._publish)
        self._editing = Jobs("Table {}: editing its message", self._edit)
        self._deleting = Jobs("Table {}: deleting old messages", self._delete)
        self._jobs = self._posting, self._editing, self._deleting

    @property
    def overdue(self) -> int:
        """How many tables it has been failing at for minutes."""
        return max(jobs.failing_for(_OVERDUE_SECONDS) for jobs in self._jobs)

    def request(self, table_id: int) -> None:
        self._posting.request(table_id)

    def retry_now(self) -> None:
        for jobs in self._jobs:
            jobs.retry_now()

    def were_interrupted(self, table_ids: Iterable[int]) -> None:
        self._doubtful.update(table_ids)

    async def stop(self) -> None:
        await asyncio.gather(*(jobs.stop() for jobs in self._jobs))

    async def _publish(self, table_id: int) -> None:
        await self._answers.decided(table_id)
        table = await self._tables.get(table_id)
        if table.untold and table.untold == table.attending:
            await self._open_hands.refreshed(table_id)  # which may tell them, and save a ping
            table = await self._tables.get(table_id)
        in_doubt = table_id in self._doubtful
        self._doubtful.add(table_id)
        try:
            await (
                self._explain_pause(table)
                if table.delivery.blocked
                else self._deliver(table, in_doubt)
            )
        except Outdated:
            self.request(table_id)
        else:
            await self._tidy(table_id, sweep=in_doubt)
            in_doubt = False
        if not in_doubt:
            self._doubtful.discard(table_id)

    async def _deliver(self, table: Table, in_doubt: bool) -> None:
        trying_again = table.delivery.blocked_at is not None
        if trying_again and blocking.caught_up(table):
            await self._tables.change(table.id, blocking.recover_if_caught_up)
            return
        if trying_again and self._monitor.near_ban:
            await self._block(table, Blocked.FORBIDDEN)
            return
        try:
            if trying_again and table.delivery.behind:  # no direct message leads to a stale table
                pings = await self._pinger.owed(table, Pings.CHANNEL)
            else:
                table = await self._send_direct_pings(table)
                pings = await self._pinger.owed(table, Pings.CHANNEL, Pings.DM)
            await self._send_to_channel(table, pings, in_doubt)
        except discord.HTTPException as error:
            await self._refused(table, error)

    async def _send_direct_pings(self, table: Table) -> Table:
        for ping in await self._pinger.owed(table, Pings.DM):
            if ping in table.delivery.owed and _ready(table, ping):
                table = await self._pinger.send_directly(table, ping)
        return table

    async def _send_to_channel(self, table: Table, owed: Sequence[Ping], in_doubt: bool) -> None:
        ready = [ping for ping in owed if _ready(table, ping) and ping.reason is not Reason.PAUSED]
        pings = notifications.first_batch(ready)
        if (
            pings
            and notifications.go_by_themselves(table, pings)
            and table.delivery.blocked_at is None
        ):
            await self._pinger.send_short(table, pings)
            return
        unspoken = await self._pinger.owed(table, Pings.OFF)
        if not (pings or unspoken or table.delivery.behind):
            return
        if not pings and notifications.can_edit(table):
            self._editing.request(table.id)
            return
        try:
            await self._message.post(table, pings, unspoken, repeated=in_doubt)
        except discord.HTTPException as error:
            if error.code != _INVALID_BODY:
                raise
            log.error("Table %d: Discord refused its message as invalid: %s", table.id, error.text)
            if unspoken:
                raise  # only the table could have told them
            if pings:
                await self._pinger.send_short(table, pings)
            await self._tables.note(table.id, notifications.given_up)

    async def _edit(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        unspoken = await self._pinger.owed(table, Pings.OFF)
        needed = (unspoken or table.delivery.behind) and not table.delivery.blocked
        if not (needed and notifications.can_edit(table)):
            return
        if self._tables.busy and not unspoken and self._goes_on_soon(table):
            self._editing.request_in(_VISIT_SECONDS, table_id)
            return
        try:
            await self._message.edit(table, unspoken)
        except Outdated:
            self.request(table_id)
        except discord.HTTPException as error:
            await self._refused(table, error)

    def _goes_on_soon(self, table: Table) -> bool:
        """Whoever has just moved is to move again, so an edit would be out of date at once."""
        moves_again = table.moves and table.awaited and table.awaited == table.attending
        return bool(moves_again) and self._tables.just_played(table.id)

    async def _refused(self, table: Table, error: discord.HTTPException) -> None:
        if table.delivery.blocked_at is None:
            log.warning("Table %d cannot be posted, and pauses: %s", table.id, error.text)
        otherwise = Blocked.FORBIDDEN if error.status == 403 else Blocked.REFUSED
        await self._block(table, _BLOCKS.get(error.code, otherwise))

    async def _block(self, table: Table, cause: Blocked) -> None:
        def block(latest: Table) -> Table:
            moved = latest.channel_id != table.channel_id
            return latest if moved else blocking.block(latest, cause, self._now())

        await self._tables.change(table.id, block)

    async def _explain_pause(self, table: Table) -> None:
        """Plain text may be allowed where a picture is not. It is tried once."""
        table = await self._send_direct_pings(table)
        news = [ping for ping in table.delivery.owed if ping.reason is Reason.PAUSED]
        spoken = [
            ping for ping in await self._pinger.owed(table, Pings.CHANNEL, Pings.DM) if ping in news
        ]
        if spoken and table.delivery.blocked is not Blocked.GONE and not self._monitor.near_ban:
            with suppress(discord.HTTPException):
                await self._pinger.send_short(table, spoken)
        if news:
            await self._pinger.delivered(table, news)

    async def _tidy(self, table_id: int, *, sweep: bool) -> None:
        table = await self._tables.get(table_id)
        if sweep and not table.delivery.blocked:
            found = await self._channels.recent(
                table.guild_id, table.channel_id, partial(belongs_to, table), table_id
            )
            table = await self._tables.note(
                table_id, partial(notifications.with_strays, found=found)
            )
        if table.delivery.spent:
            self._deleting.request(table_id)

    async def _delete(self, table_id: int) -> None:
        spent = (await self._tables.get(table_id)).delivery.spent
        for post in spent:
            await self._channels.delete(post)
        await self._tables.note(table_id, partial(notifications.deleted, posts=spent))


def _ready(table: Table, ping: Ping) -> bool:
    """Until the computers have moved, it is not known whose turn a new round will wait at."""
    return ping.reason is not Reason.ROUND or not table.awaits_computer
