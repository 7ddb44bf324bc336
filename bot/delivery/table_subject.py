"""A table, as the dispatcher sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.delivery.answers import PendingAnswers
from bot.delivery.languages import Languages
from bot.delivery.open_hands import OpenHands
from bot.delivery.subject import Report, Subject
from bot.hooks import Hooks
from bot.messages.actions import PREFIX
from bot.messages.blocks import Post
from bot.runtime.outbox import Amendment, Outbox
from bot.runtime.tables import Tables, key_of
from bot.screens.pings import direct_ping, role_ping, short_ping
from bot.screens.table import round_end_post, table_post
from bot.tables import clock, notices
from bot.tables.clock import Conditions
from bot.tables.table import Table
from data.delivery import Delivery, Notice, Reason
from data.records import Pace, Preferences, Status


@dataclass
class TableSubjects:
    tables: Tables
    answers: PendingAnswers
    open_hands: OpenHands
    languages: Languages
    hooks: Hooks
    now: Callable[[], float]

    async def load(self, table_id: int) -> Subject:
        table = await self.tables.get(table_id)
        return _TableSubject(self, table, await self.tables.conditions(table))


class _TableSubject(Subject):
    def __init__(self, owner: TableSubjects, table: Table, conditions: Conditions) -> None:
        self._owner, self._table, self._conditions = owner, table, conditions
        self.key, self.control_prefix = key_of(table.id), f"{PREFIX}{table.id}:"
        self.guild_id, self.channel_id = table.guild_id, table.channel_id
        self.parent_id = table.parent_id
        self.people, self.live = table.people, table.pace is Pace.LIVE
        self.bulk = bool(table.terms.event) and not self.live
        self.worth_reposting = table.status is not Status.CLOSED
        self.patience = self.patience if table.is_open else clock.PAUSE_SECONDS
        moves_again = bool(table.moves and table.awaited and table.awaited == table.last_clicker)
        busy = owner.tables.busy and table.id in owner.tables.just_played
        self.about_to_change = moves_again and busy

    async def post(self, mentions: Sequence[Notice], arrival: Report) -> Callable[[], Post]:
        owner = self._owner
        if arrival.told or self._table.blocked:
            self._table = await owner.tables.preview(self._table, partial(self._heard, arrival))
        table, pings = self._table, [notice.ping for notice in mentions]
        presenter = await owner.languages.presenter_at(table)
        offers = owner.hooks.offers_with_result(table)
        return partial(table_post, table, presenter, pings, offers=offers)

    async def ping(self, notices: Sequence[Notice], *, direct: bool) -> Post:
        table, languages, pings = self._table, self._owner.languages, [n.ping for n in notices]
        presenter, (reader, reason) = await languages.presenter_at(table), pings[0]
        offers = self._owner.hooks.offers_with_result(table)
        if direct:
            theirs = presenter.speaking(await languages.of_person(reader))
            return direct_ping(table, theirs, pings, offers)
        if reason is Reason.ROUND_END:
            make = partial(round_end_post, table, presenter, reader)
            return await self._owner.open_hands.renderer.draw_in_background(make)
        if reason is Reason.SEATS:
            return role_ping(table, presenter, reader)
        return short_ping(table, presenter, pings, offers)

    async def hear(self, report: Report, amend: Amendment, outbox: Outbox) -> None:
        def step(table: Table, delivery: Delivery) -> tuple[Table, Delivery]:
            # A notice that has been raised anew meanwhile is about something else.
            told = [notice for notice in report.told if notice.among(delivery.unsent)]
            return self._heard(report._replace(told=told), table), amend(delivery)

        shown = self._table if report.shown else None
        await self._owner.tables.change_both(self._table.id, step, shown)
        outbox.request(self.key)

    def _heard(self, report: Report, table: Table) -> Table:
        if (report.reached or report.refused) and table.channel_id == self.channel_id:
            since = table.paused_at or report.refused_at  # a silent post may have got through
            table = replace(table, blocked=report.refused, paused_at=since)
        return notices.told(table, report.told, self._owner.now())

    async def settle(self) -> None:
        table, hands = self._table, self._owner.open_hands
        await self._owner.answers.decided(table.id)
        unsent = (await hands.outbox.get(key_of(table.id))).unsent
        if any(n.person == table.last_clicker or hands.is_here(table, n.person) for n in unsent):
            await hands.refreshed(table.id)

    def held_until(self, notice: Notice, preferences: Preferences, now: float) -> float | None:
        known = notice.person in self._conditions.preferences  # which a role is not
        return clock.held_until(self._table, notice.ping, self._conditions) if known else None

    def in_view_since(self, notice: Notice) -> float | None:
        if notice.reason in (Reason.TURN, Reason.ROUND):  # an open hand shows these itself
            return self._owner.open_hands.in_view_since(self._table, notice.person)
        return None

    def can_tell(self, notice: Notice) -> bool:
        if notice.reason is Reason.TURN:  # the end of a vacation raises it anew
            return not self._table.on_vacation(notice.person)
        return not (notice.reason is Reason.ROUND and self._table.awaits_computer)
