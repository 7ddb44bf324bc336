"""The private hands that are open, kept up to date for as long as Discord allows."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from bot.delivery import renderer, replies
from bot.delivery.components import for_editing
from bot.gamekit.presenter import Presenter
from bot.messages.blocks import Screen
from bot.runtime.jobs import Jobs
from bot.runtime.tables import Tables
from bot.screens.hand import Showing, hand_screen
from bot.tables.table import Table
from data.errors import StorageError
from data.records import Status

_TOKEN_SECONDS = 15 * 60 - 10


@dataclass(frozen=True, slots=True)
class _OpenHand:
    webhook: discord.Webhook
    message_id: int
    expires_at: float
    shows: tuple[Status, int]
    passing: bool  # it shows a computer's turn, which will be over in a moment


def _progress(table: Table) -> tuple[Status, int]:
    return table.status, len(table.moves)


class OpenHands:
    """Tokens are kept in memory only. A hand whose token is lost still works when clicked."""

    def __init__(self, tables: Tables, presenters: Mapping[str, Presenter[Any]]) -> None:
        self._tables = tables
        self._presenters = presenters
        self._open: OrderedDict[tuple[int, int], _OpenHand] = OrderedDict()  # oldest first
        self.jobs = Jobs("Table {}: refreshing hands", self._refresh)

    async def show(
        self,
        interaction: discord.Interaction,
        table: Table,
        showing: Showing,
        *,
        anew: bool = False,
    ) -> None:
        """Answer with the clicker's hand, and take away the one they had open before."""
        key, now = (table.id, interaction.user.id), self._tables.now()
        screen = await renderer.draw(await self._maker(table, interaction.user.id, showing))
        message_id = await replies.privately(interaction, screen, anew=anew)
        older = self._find(key)
        if message_id is not None:
            self._open[key] = _OpenHand(
                interaction.followup,
                message_id,
                now + _TOKEN_SECONDS,
                _progress(table),
                passing=table.awaits_computer and not showing.plan_draft,
            )
            self._open.move_to_end(key)
        if older and older.message_id != message_id:
            await _delete(older)

    async def remove(self, table_id: int, user_id: int) -> None:
        if hand := self._find((table_id, user_id)):
            del self._open[table_id, user_id]
            await _delete(hand)

    async def _maker(self, table: Table, person: int, showing: Showing) -> Callable[[], Screen]:
        seat = table.require_seat(person)
        if table.to_move != seat:
            showing = replace(showing, next_table=await self._next_table(table, person))
        return partial(hand_screen, table, self._presenters[table.game_id], seat, showing)

    async def _next_table(self, table: Table, person: int) -> tuple[int, str] | None:
        with suppress(StorageError):  # which must not look as if the move had failed
            for other in await self._tables.store.waiting_for(person):
                if other.id != table.id:
                    return other.id, self._presenters[other.game_id].title
        return None

    def _find(self, key: tuple[int, int]) -> _OpenHand | None:
        now = self._tables.now()
        while self._open and next(iter(self._open.values())).expires_at <= now:
            self._open.popitem(last=False)
        return self._open.get(key)

    async def _refresh(self, table_id: int) -> None:
        table = await self._tables.get(table_id)
        for person in table.people:
            hand = self._find((table_id, person))
            if hand is None or hand.shows == _progress(table):
                continue
            overtaken = hand.shows[1] <= table.last_move_of(person)  # by a plan or a stand-in
            if (
                hand.passing
                or overtaken
                or person == table.awaited
                or table.status is not Status.PLAYING
            ):
                await self._update(table, person, hand)

    async def _update(self, table: Table, person: int, hand: _OpenHand) -> None:
        key = (table.id, person)
        screen = await renderer.draw_unhurried(await self._maker(table, person, Showing()))
        if self._open.get(key) is not hand:
            return  # a click has brought a newer screen meanwhile
        self._open[key] = replace(hand, shows=_progress(table), passing=table.awaits_computer)
        try:
            await hand.webhook.edit_message(hand.message_id, **for_editing(screen))
        except discord.HTTPException as error:
            if error.status >= 500 and key in self._open:
                self._open[key] = replace(self._open[key], shows=hand.shows, passing=hand.passing)
                raise
            self._open.pop(key, None)  # dismissed, or its token has died


async def _delete(hand: _OpenHand) -> None:
    with suppress(discord.HTTPException):  # its owner may have dismissed it already
        await hand.webhook.delete_message(hand.message_id)
