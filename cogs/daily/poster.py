"""The one silent post a day, for the servers that have named a channel."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.delivery.subject import Report, Subject
from bot.messages.blocks import Post
from bot.runtime.restoring import Witness
from bot.services import Services, now
from bot.tables.clock import SLACK
from cogs.daily.days import day_at, end_of, monday_of
from cogs.daily.deals import game_of
from cogs.daily.screens import daily_post
from data.daily import CHANNELS, EVENT, DailyStore
from data.delivery import Delivery, Key, Notice

_BEST = 3


class Poster:
    """A server's delivery starts afresh each day, with the day as its revision."""

    def __init__(self, services: Services, store: DailyStore) -> None:
        self._services, self._store = services, store
        services.dispatcher.subjects[EVENT] = self._load

    async def post_all(self, at: float) -> float:
        """Send today's posts, and return when the next are due."""
        for guild_id in await self._store.with_channels():
            await self._services.outbox.change(Key(EVENT, guild_id), partial(_on, day_at(at)))
        return end_of(day_at(at))

    async def move(self, guild_id: int, channel_id: int | None) -> None:
        """Choose where a server's post goes, if anywhere. A new channel gets today's."""
        same = channel_id == await self._store.channel_of(guild_id)
        today = Delivery(revision=day_at(now()) if channel_id else 0)
        await self._services.outbox.change(
            Key(EVENT, guild_id),
            lambda delivery: delivery if same and delivery.message_id else today,
            self._store.setting_channel(guild_id, channel_id),
        )

    async def restored(self, witness: Witness | None) -> None:
        """Do not repeat a post that has been made since the backup, or undo a choice of channel."""
        if witness and witness.sound:
            await self._services.store.copy_from(witness.store, CHANNELS)
            self._services.clear_caches()
        for guild_id in await self._store.with_channels():
            if witness and (later := await witness.delivery(key := Key(EVENT, guild_id))):
                await self._services.outbox.update(key, partial(replace, **vars(later)))

    async def _load(self, guild_id: int) -> Subject:
        channel_id = await self._store.channel_of(guild_id) or 0
        return _DailySubject(self._services, self._store, guild_id, channel_id)


def _on(day: int, delivery: Delivery) -> Delivery:
    return delivery if delivery.revision == day else Delivery(revision=day)


class _DailySubject(Subject):
    bulk, patience = True, 0  # a server that refuses it, or has left, costs one call a day

    def __init__(
        self, services: Services, store: DailyStore, guild_id: int, channel_id: int
    ) -> None:
        self._services, self._store = services, store
        self.key, self.guild_id, self.channel_id = Key(EVENT, guild_id), guild_id, channel_id

    async def post(self, mentions: Sequence[Notice], arrival: Report) -> Callable[[], Post]:
        day, say = day_at(now() + SLACK), await self._services.languages.of_server(self.key.id)
        presenter = self._services.presenters[game_of(day).id].speaking(say)
        best = await self._store.board(self.key.id, day - 1, _BEST)
        week = await self._store.week(self.key.id, day - 7, _BEST) if day == monday_of(day) else []
        return partial(daily_post, presenter, day, best, [x for x in week if x.rank == 1])
