"""The private hands that are open, kept up to date for as long as Discord allows."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord
from cachetools import TTLCache

from bot.delivery import replies
from bot.delivery.answers import PendingAnswers
from bot.delivery.api_monitor import CALL_FAILURES, ApiMonitor, DiscordUnavailable
from bot.delivery.components import for_editing
from bot.delivery.languages import Languages, personal_language
from bot.delivery.reading_time import ReadingTime
from bot.delivery.renderer import Renderer
from bot.errors import Refusal
from bot.hooks import Hooks
from bot.messages.blocks import Screen, in_words
from bot.runtime.jobs import Jobs
from bot.runtime.outbox import Outbox
from bot.runtime.tables import Tables, key_of
from bot.screens import narration
from bot.screens.hand import OVERTAKEN, Showing, hand_screen
from bot.tables import clock, notices, planning
from bot.tables.table import Table
from data.errors import StorageError
from data.records import Status
from data.store import Store
from engines.phrases import Phrase

log = logging.getLogger(__name__)

_OUT_OF_REACH = (10008, 10015, 50027)  # dismissed, or its token has died
_TOKEN_SECONDS = 15 * 60 - 10
_MOST_OPEN = 2500  # over two minutes' worth at the most turns that Discord's limit allows
_WATCHING_SECONDS = 30  # for this long after a click, an update counts as a part of its answer
_IN_HAND_SECONDS = 120  # and for this long, it is refreshed even when the bot is busy
HERE_SECONDS = 300  # and for this long, its owner may well be looking


@dataclass(slots=True)
class _OpenHand:
    webhook: discord.Webhook
    message_id: int
    guild_id: int | None
    opened_at: float
    drawn_at: float
    shows: tuple[Status, int] | None  # None if that is in doubt
    showing: Showing
    moves_at_click: int
    dropped_at_click: str


def _progress(table: Table) -> tuple[Status, int]:
    return table.status, len(table.moves)


@dataclass
class OpenHands:
    """Keeps hands up to date by tokens held in memory. A hand whose token is lost still works."""

    store: Store
    tables: Tables
    outbox: Outbox
    languages: Languages
    renderer: Renderer
    answers: PendingAnswers
    monitor: ApiMonitor
    reading_time: ReadingTime
    hooks: Hooks
    now: Callable[[], float]

    def __post_init__(self) -> None:
        self._open = TTLCache[tuple[int, int], _OpenHand](_MOST_OPEN, _TOKEN_SECONDS, self.now)
        self.jobs = Jobs("Table {}: refreshing hands", self._refresh)

    async def refreshed(self, table_id: int) -> None:
        self.jobs.request(table_id)
        await self.jobs.finished(table_id)

    def is_here(self, table: Table, person: int) -> bool:
        """True if the person has just been clicking, in a hand that is open."""
        hand = self._open.get((table.id, person))
        return hand is not None and self.now() - hand.opened_at <= HERE_SECONDS

    def in_view_since(self, table: Table, person: int) -> float | None:
        """Return since when someone who is here has had this position in their hand, if they do."""
        hand = self._open.get((table.id, person))
        following = hand and hand.shows == _progress(table) and self.is_here(table, person)
        return hand.drawn_at if hand and following else None

    async def show(
        self,
        interaction: discord.Interaction,
        table: Table,
        showing: Showing,
        *,
        anew: bool = False,
        moved_on: bool = False,
    ) -> None:
        """Answer with the clicker's hand, and take away the one they had open before.

        `moved_on` says that the click has ended a turn, so that any turn in the hand is a new one.
        """
        person = interaction.user.id
        await self.languages.remember(interaction)
        seat = table.seats[table.require_seat(person)]
        if showing.events_seen is None:
            showing = replace(showing, events_seen=seat.events_seen)
        showing = replace(showing, first_game=await self._is_first_game(table, person))
        shown = table if moved_on else await self._as_notified(table, person)
        make = await self._maker(shown, person, interaction.guild_id, showing)
        screen = await self.renderer.draw(make)
        if all(n.person != person for n in (await self.outbox.get(key_of(table.id))).unsent):
            self.answers.decide(table.id, person)
        message_id = await replies.privately(interaction, screen, anew=anew)
        self.reading_time.shown(message_id, screen)
        older, now = self._open.get((table.id, person)), self.now()
        self._open[table.id, person] = _OpenHand(
            interaction.followup,
            message_id,
            interaction.guild_id,
            now,
            now,
            _progress(table),
            showing,
            len(table.moves),
            seat.dropped,
        )
        await self._record_shown(table, person, asked=not moved_on)
        if older and older.message_id != message_id:
            await _delete(older)

    async def show_again(
        self, interaction: discord.Interaction, table: Table, notice: Phrase | None = None
    ) -> None:
        """Answer a tap that changed nothing with the same news. A notice keeps the draft too."""
        hand = self._open.get((table.id, interaction.user.id))
        last = hand.showing if hand else Showing()
        showing = replace(last, notice=notice) if notice else Showing(events_seen=last.events_seen)
        await self.show(interaction, table, showing, moved_on=bool(notice))

    async def remove(self, table_id: int, user_id: int) -> None:
        if hand := self._open.pop((table_id, user_id), None):
            await _delete(hand)

    async def _is_first_game(self, table: Table, person: int) -> bool:
        if hand := self._open.get((table.id, person)):
            return hand.showing.first_game
        with suppress(StorageError):
            return not await self.store.has_finished(person, table.game_id)
        return False

    async def _as_notified(self, table: Table, person: int) -> Table:
        """Return the table with the clock that this hand's arrival will start."""
        if table.unnotified != person:
            return table
        return await self.tables.preview(table, partial(clock.notified, now=self.now()))

    async def _record_shown(self, table: Table, person: int, *, asked: bool) -> None:
        if table.status is Status.PLAYING:
            news = narration.has_news(self.languages.presenters[table.game_id], table, person)
            step = partial(notices.hand_shown, shown=table, person=person, asked=asked, news=news)
            with suppress(StorageError):  # they are then pinged, which does no harm
                await self.tables.change_if_needed(table, partial(step, now=self.now()))

    async def _maker(
        self, table: Table, person: int, guild_id: int | None, showing: Showing
    ) -> Callable[[], Screen]:
        seat = table.require_seat(person)
        if table.to_move != seat:
            onward = await self._next_table(table, person)
            offers = self.hooks.offers_with_result(table)
            showing = replace(showing, next_table=onward, offers=offers)
        preferences = (await self.tables.conditions(table)).preferences[person]
        presenter = self.languages.presenters[table.game_id].speaking(
            personal_language(preferences)
        )
        showing = replace(showing, previews=preferences.confirms, in_words=preferences.text_display)
        finales = [await hook(table, guild_id) for hook in self.hooks.finale if not table.is_open]
        make = partial(next(filter(None, finales), hand_screen), table, presenter, seat, showing)
        return partial(_in_words, make) if showing.in_words else make

    async def _next_table(self, table: Table, person: int) -> tuple[int, str] | None:
        with suppress(StorageError):  # which must not look as if the move had failed
            for other, game_id in (await self.store.waiting_for(person)).items():
                if other != table.id:
                    return other, self.languages.presenters[game_id].title
        return None

    async def _refresh(self, table_id: int) -> None:
        await self.answers.sent(table_id)
        table = await self.tables.get(table_id)
        for person in table.people:
            hand = self._open.get((table_id, person))
            if not hand or hand.shows == _progress(table):
                continue
            age = self.now() - hand.opened_at
            watching = table.last_clicker == person and age <= _WATCHING_SECONDS
            if watching or not table.timed or self._worth_refreshing(age):
                await self._update(table, person, hand)

    def _worth_refreshing(self, age: float) -> bool:
        """True unless the bot is so busy that refreshing a hand this old would hold up pings."""
        return not self.tables.busy or (age <= _IN_HAND_SECONDS and not self.renderer.behind)

    async def _update(self, table: Table, person: int, hand: _OpenHand) -> None:
        key = (table.id, person)
        screen = await self._redrawn(table, person, hand)
        if self._open.get(key) is not hand:
            return  # a click has brought a newer screen meanwhile
        hand.shows, hand.drawn_at = _progress(table), self.now()
        try:
            with self.monitor.watching(), self.reading_time.editing(hand.message_id, screen):
                await hand.webhook.edit_message(hand.message_id, **for_editing(screen))
        except DiscordUnavailable:
            hand.shows = None
            raise
        except discord.HTTPException as error:
            if error.code not in _OUT_OF_REACH:
                log.warning("Table %d: Discord refused the edit of a hand: %s", table.id, error)
            if self._open.get(key) is hand:
                del self._open[key]
            return
        if (newer := self._open.get(key, hand)) is not hand:
            newer.shows = None  # this edit may have landed on top of a click's answer
            self.jobs.request(table.id)
        elif not table.timed:  # elsewhere it may be in a pocket, and a ping brings its owner back
            await self._record_shown(table, person, asked=False)

    async def _redrawn(self, table: Table, person: int, hand: _OpenHand) -> Screen:
        """Draw the hand again, keeping a half-made turn for as long as it can be played."""
        showing = Showing(first_game=hand.showing.first_game, events_seen=hand.showing.events_seen)
        dropped = table.seats[table.require_seat(person)].dropped  # which a draft would hide
        if hand.showing.draft and dropped == hand.dropped_at_click:
            with suppress(Refusal):
                planning.require_same_hand(table, person, hand.moves_at_click)
                drafting = await self._maker(
                    table, person, hand.guild_id, replace(showing, draft=hand.showing.draft)
                )
                showing = replace(showing, notice=OVERTAKEN)
                return await self.renderer.draw_in_background(drafting)
        hand.showing = replace(showing, notice=None)
        return await self.renderer.draw_in_background(
            await self._maker(table, person, hand.guild_id, showing)
        )


def _in_words(make: Callable[[], Screen]) -> Screen:
    return in_words(make())


async def _delete(hand: _OpenHand) -> None:
    with suppress(*CALL_FAILURES):  # its owner may have dismissed it already
        await hand.webhook.delete_message(hand.message_id)
